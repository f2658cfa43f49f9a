import type { Hint } from "../learning/recall.ts";
import { MARK, NAME } from "../text/name.ts";
import { printable } from "../text/printable.ts";

/** The recall line for a model, which needs the ID to ask for more or to say what came of it. */
export function hintLine({ text, record }: Hint): string {
  return `${MARK}${text} (details: \`${NAME} show ${printable(record.id, 16)}\`)`;
}
