import type { Hint } from "../../learning/recall.ts";
import { MARK, NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { hintText, tinyPatch } from "../../views/hint.ts";

/** The recall line for a model, which needs the ID to ask for more or to say what came of it. */
export function hintLine(hint: Hint): string {
  const line = `${MARK}${hintText(hint)} (details: \`${NAME} show ${printable(hint.record.id, 16)}\`)`;
  return [line, ...tinyPatch(hint).map((changed) => `    ${changed}`)].join("\n");
}
