import { typedWords, unquoted } from "../../../command/words.ts";
import { baseName } from "../../../support/base-name.ts";
import type { Advice } from "../../advice/advice.ts";
import { metIn } from "../../advice/scar.ts";
import { hasSetting } from "../../episodes/environment.ts";
import { without } from "../../fix/change.ts";
import { type Part, partsOfKind } from "../../fix/part.ts";
import { isMade } from "../../fix/rewrite.ts";
import type { Scar } from "../../records.ts";
import type { Ran } from "../../run.ts";
import { isOfTheDay } from "./gist.ts";

/** A habit is dropped once its command has passed without it in this many sessions. */
const UNNEEDED_AFTER = 3;

/** The passes that may have done without a habit: those with all of some words, and none of others. */
export interface Watch {
  words: string[];
  /** A variable is `NAME=`. */
  unless: string[];
}

/** The habits that one worktree watches, by their records' keys. */
export interface Habits {
  watching(words: string[], variables: string[]): string[];
  watch(key: string, watch: Watch | undefined): void;
  watchOnly(tips: { key: string; watch?: Watch }[]): void;
}

export function isUnneeded({ unneeded_in = [] }: Scar): boolean {
  return unneeded_in.length >= UNNEEDED_AFTER;
}

function namesIn(command: string): string[] {
  return typedWords(command).map((word) => baseName(unquoted(word)));
}

/** The words that the error named, such as `python` or `--stat`. */
function refusedWords({ parts }: Advice): string[] {
  const named = partsOfKind(parts, "rewrite").filter(({ named, how }) => named && !how);
  return named.flatMap(({ from }) =>
    from.filter((word, at) => at === 0 || !isOfTheDay(word)).filter((word) => !/^\d+$/.test(word)),
  );
}

/** Whether it is the program that was refused, and so any of its jobs would be. */
function isProgramRefused(advice: Advice, { class: failure }: Scar): boolean {
  const [first] = refusedWords(advice);
  return failure === "missing_target" && first === typedWords(advice.failed.cmd)[0];
}

/** Undefined if no pass can show that the advice is not needed. A step's effect lasts, so passes without it show nothing. */
export function watchOf(scar: Scar, advice: Advice): Watch | undefined {
  const { parts, failed } = advice;
  const isHabit = (part: Part): boolean =>
    part.kind === "variable" || (part.kind === "directory" && !part.named) || (part.kind === "rewrite" && !part.how);
  if (!parts.every(isHabit)) return undefined;
  const typed = namesIn(failed.cmd);
  const job = namesIn(failed.shape).filter((name) => typed.includes(name));
  const refused = namesIn(refusedWords(advice).join(" "));
  const words = isProgramRefused(advice, scar)
    ? refused.slice(0, 1)
    : [...(job.length > 0 ? job : typed.slice(0, 1)), ...refused];
  const flags = partsOfKind(parts, "rewrite").flatMap(({ to }) => to.filter((word) => word.startsWith("-")));
  // A search path is set with the habit and without it.
  const variables = partsOfKind(parts, "variable").filter(
    ({ name, value }) => value !== null && !name.endsWith("PATH"),
  );
  return { words, unless: [...without(namesIn(flags.join(" ")), typed), ...variables.map(({ name }) => `${name}=`)] };
}

/** Whether a run that passed did the work that had failed, with no part of the advice. */
export function didWithout(scar: Scar, advice: Advice, { attempt: { job, dir }, env }: Ran): boolean {
  const { parts, failed } = advice;
  if (job.idle || job.forcing.length > 0) return false;
  if (isProgramRefused(advice, scar)) return typedWords(job.text)[0] === refusedWords(advice)[0];
  const isInPlace = (part: Part): boolean =>
    part.kind === "variable" ? hasSetting(env, part) : part.kind === "rewrite" && isMade(part, typedWords(job.text));
  if (job.shape !== failed.shape || parts.some(isInPlace)) return false;
  if (refusedWords(advice).length > 0) return true;
  // `go test ./api` says nothing about the tag that `./e2e` needs.
  const isFailedWork = (word: string): boolean => unquoted(failed.cmd).includes(word.replace(/^-[\w-]+=/, ""));
  return dir === failed.dir && [...job.selection, ...job.filters, ...job.operands].every(isFailedWork);
}

/** The scar once a session has done without it. One that met the error has shown the opposite. */
export function unneededIn(scar: Scar, session: string): Scar {
  const [name = ""] = metIn<Partial<Scar>>({}, session).met_in ?? [];
  const known = scar.unneeded_in ?? [];
  return known.includes(name) || scar.met_in?.at(-1) === name ? scar : { ...scar, unneeded_in: [...known, name] };
}
