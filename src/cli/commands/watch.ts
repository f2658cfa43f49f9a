import { problemWith } from "../../settings/fields.ts";
import { setWatched } from "../../sources/shell/watch-list.ts";
import { isBorg } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse } from "../../support/refusal.ts";
import type { Call } from "../command.ts";
import { print } from "../output.ts";

export function changeWatched(programs: string[], watched: boolean): number {
  const bad = programs.find((program) => problemWith("wrapAlso", [program], true) || isBorg(program));
  if (bad !== undefined) throw new Misuse(`"${printable(bad, 60)}" is not the name of a program to observe`);
  const path = setWatched(programs, watched);
  const names = `${programs.map((program) => `\`${program}\``).join(", ")} ${programs.length > 1 ? "are" : "is"}`;
  if (path) print(`${names} ${watched ? "now" : "no longer"} observed, here and in new shells. See ${path}`);
  else print(`${names} ${watched ? "observed already" : "not observed as it is"}.`);
  return 0;
}

export default function watch({ operands }: Call): number {
  return changeWatched(operands, true);
}
