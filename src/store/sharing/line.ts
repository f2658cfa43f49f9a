import { type Mask, recordMask } from "../../secrets/mask.ts";
import { hash64 } from "../../support/hash.ts";
import { printableJson } from "../../support/printable.ts";
import { SHARED_VERSION } from "../layout.ts";
import { withTexts } from "../texts.ts";
import type * as Edited from "./edited-line.ts";
import type * as Schema from "./line-schema.ts";

export const FILE_LIMIT = 50 * 1024 * 1024;
export const LINE_LIMIT = 1024 * 1024;

// Only Bun can load a module in the middle of synchronous code. A hint that reads no line waits for neither.
const preloaded =
  typeof Bun === "undefined"
    ? { schema: await import("./line-schema.ts"), edited: await import("./edited-line.ts") }
    : undefined;

/** A line that is not a record, and why. */
export class BadLine {
  constructor(readonly why: string) {}
}

export function linesIn(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const { editedValue }: typeof Edited = preloaded?.edited ?? require("./edited-line.ts");
    return editedValue(text);
  }
}

/** A value's known fields, within their limits and with their secrets masked. */
export function checked(value: object, mask?: Mask): Schema.Line | BadLine {
  const { checkedLine }: typeof Schema = preloaded?.schema ?? require("./line-schema.ts");
  const line = checkedLine(value as Record<string, unknown>);
  if (typeof line === "string") return new BadLine(line);
  const own = recordMask(line);
  return withTexts(line, (text) => own(mask?.(text) ?? text)) as Schema.Line;
}

/** One line of an export or a shared file. Its `id` is the same however an editor has spaced it. */
export function lineIn(whole: string, mask?: Mask): { line: Schema.Line; id: string } | BadLine {
  const text = whole.trim();
  if (text.length > LINE_LIMIT) return new BadLine("longer than 1 MB");
  if (text.startsWith("[")) return new BadLine("a JSON array, where JSON Lines has one object a line");
  if (/^[<=>|]{7}/.test(text))
    return new BadLine("a marker of a merge conflict; delete it, and keep the lines of both sides");
  let [value, id]: [unknown, string] = [undefined, ""];
  try {
    value = parsed(text);
    id = hash64(JSON.stringify(value)).slice(0, 12);
  } catch {
    return new BadLine("not valid JSON");
  }
  if (typeof value !== "object" || value === null) return new BadLine("not a JSON object");
  if ("v" in value && typeof value.v === "number" && value.v > SHARED_VERSION)
    return new BadLine("written by a newer version");
  const line = checked(value, mask);
  return line instanceof BadLine ? line : { line, id };
}

export function lineText(fields: object): string {
  return printableJson({ v: SHARED_VERSION, ...fields });
}
