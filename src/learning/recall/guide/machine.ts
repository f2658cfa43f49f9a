import { typedWords } from "../../../command/words.ts";
import type { Advice } from "../../advice/advice.ts";
import { partsOfKind } from "../../fix/part.ts";
import type { Scar } from "../../records.ts";
import { isOfTheDay } from "./gist.ts";
import type { Fact, Lesson } from "./tip.ts";

export interface Machine {
  /** Where the PATH has a program. */
  fileOf(program: string): string | undefined;
  /** The login shell's name, which agents start too. Empty if it is not known. */
  shell: string;
}

const NOT_FOUND = /command not found|: not found$|^fish: Unknown command/i;
const NO_MATCHES = /^\S+ no matches found: /;
const PROGRAM = /^[a-z][\w.+-]*$/i;

/** Two letters were swapped, or one was doubled: `gti`, `makee`. */
function isTypo(word: string, meant: string): boolean {
  const letters = (text: string): string => [...new Set(text)].sort().join("");
  return letters(word) === letters(meant);
}

/** The fact that an error and its fix show, if the fix would be the same in any repository. */
export function factOf({ error_line }: Pick<Scar, "error_line">, { parts }: Advice): Fact | undefined {
  const [rewrite] = partsOfKind(parts, "rewrite");
  if (!rewrite || parts.length > 1) return undefined;
  if (NO_MATCHES.test(error_line)) return rewrite.from.length > 0 ? { kind: "zsh" } : undefined;
  const [program = ""] = rewrite.from;
  const isMissing = NOT_FOUND.test(error_line) && error_line.split(/[\s:]+/).includes(program);
  if (!isMissing || !PROGRAM.test(program)) return undefined;
  const [other = "", ...rest] = rewrite.to.filter((word, at) => at === 0 || !isOfTheDay(word));
  // `docker compose` and `python3 -m pip` are other spellings. `uv run pytest` and `bin/test` are a project's way.
  const isSpelling = rest.every((word) => word === "-m" || program.split(/[-\d]/).includes(word));
  if (other !== "" && (!PROGRAM.test(other) || !isSpelling)) return undefined;
  return { kind: "missing", program, instead: [other, ...rest].join(" ") };
}

/** The error that a fact prevents, without the file or the script that met it. */
export function errorOfFact(fact: Fact): string {
  return fact.kind === "zsh" ? "no matches found" : `${fact.program}: command not found`;
}

export function isTrueOf(fact: Fact, { fileOf, shell }: Machine): boolean {
  if (fact.kind === "zsh") return shell ? shell === "zsh" : !!fileOf("zsh");
  const [other] = typedWords(fact.instead);
  return !fileOf(fact.program) && (!other || !!fileOf(other));
}

/** Whether it is true without the programs of the repository at `root`, such as those of its virtualenv. */
export function isConfirmed(fact: Fact, machine: Machine, root: string): boolean {
  const [other] = fact.kind === "missing" ? typedWords(fact.instead) : [];
  return isTrueOf(fact, machine) && !(other && machine.fileOf(other)?.startsWith(`${root}/`));
}

export function factLesson(fact: Fact): Lesson {
  const slip = fact.kind === "missing" && isTypo(fact.program, fact.instead);
  const commands = fact.kind === "missing" && fact.instead ? [fact.instead] : [];
  return { section: "machine", commands, contrast: { kind: "fact", fact }, ...(slip ? { slip } : {}) };
}
