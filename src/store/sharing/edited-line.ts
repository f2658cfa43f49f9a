import { type ParseError, parse } from "jsonc-parser";

/** The value of a line that was edited by hand, and has a comma too many inside it or after it. */
export function editedValue(text: string): unknown {
  const errors: ParseError[] = [];
  const items: unknown[] = parse(`[${text}\n]`, errors, { allowTrailingComma: true });
  if (errors.length > 0 || items.length !== 1) throw new SyntaxError("not valid JSON");
  return items[0];
}
