import { basename, dirname } from "node:path";
import { quote } from "../../command/quote.ts";
import type { Hint } from "../../learning/recall/hint.ts";
import { COMPILED, MARK, NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { hintText, tinyPatch } from "../../views/hint.ts";
import { ownCommand } from "./setup/hook-line.ts";

/** How an agent can start this program: by its name only if its PATH leads here. */
export function typedName(): string {
  const [program = NAME] = ownCommand();
  const isOnPath = (process.env.PATH ?? "").split(":").includes(dirname(program)) && basename(program) === NAME;
  return !COMPILED || isOnPath ? NAME : quote(program);
}

/** The recall line for a model, which needs the ID to ask for more or to say what came of it. */
export function hintLine(hint: Hint): string {
  const line = `${MARK}${hintText(hint)} (details: \`${typedName()} show ${printable(hint.record.id, 16)}\`)`;
  return [line, ...tinyPatch(hint).map((changed) => `    ${changed}`)].join("\n");
}
