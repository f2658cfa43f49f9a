import { type Job, workOf } from "../command/job.ts";
import { baseName } from "../command/launchers.ts";
import { type Rewrite, rewriteBetween } from "../command/rewrite.ts";
import { typedWords, unquoted } from "../command/words.ts";
import type { Cause } from "../reading/finding.ts";
import { nearest } from "../support/nearest.ts";
import { without } from "./change.ts";
import type { Replacement } from "./episode.ts";
import { isAtStart, wordAtFault } from "./subject.ts";
import { forcedPass } from "./unproven-pass.ts";

const EVERYTHING = /^[./]*$/;
const HANDS_OVER = /^(?:--|run|exec|-c|--command)$/;
const TIME_LIMIT = /^g?timeout$/;

function targetsOf({ operands, selection }: Job): string[] {
  return [...operands, ...selection];
}

function isAlike(a: string, b: string): boolean {
  const [one, other] = [a, b].map((word) => baseName(unquoted(word)).toLowerCase()) as [string, string];
  const pieces = (word: string): string[] => word.split(/[^a-z]+/).filter((piece) => piece.length >= 4);
  const holds = (word: string, part: string): boolean => pieces(part).some((piece) => word.includes(piece));
  return !!nearest(one, [other]) || holds(one, other) || holds(other, one);
}

/** Whether a command is the failed one with the word at fault mended, dropped or given a launcher. */
function mends(fault: string, failed: Job, later: Job): boolean {
  const [from, to] = [typedWords(failed.text), typedWords(later.text)];
  const [dropped, added] = [without(from, to), without(to, from)];
  if (to.includes(fault)) return fault === from[0] && isLaunchedBy(failed, later);
  if (added.map(unquoted).includes(unquoted(fault))) return true;
  // Without the operand that was missing, it is other work.
  if (added.length === 0)
    return !targetsOf(failed).includes(unquoted(fault)) && from.slice(-to.length).join() === to.join();
  const sameRest = dropped.length === 1 && from.length > 1 && from.length === to.length && fault === from[0];
  const sharesWords = from.length === 1 || fault === from[0] || from[0] === to[0];
  // Files that differ in a letter or two are still other files.
  if (/\.\w+$/.test(fault) && targetsOf(failed).includes(unquoted(fault))) return false;
  return (
    (sameRest && to.slice(1 - from.length).join() === from.slice(1).join()) ||
    (sharesWords && added.some((word) => !word.startsWith("-") && isAlike(fault, word)))
  );
}

/** Whether a command is the failed one, whole, behind words that start it. */
function isLaunchedBy(failed: Job, later: Job): boolean {
  const [from, to] = [typedWords(failed.text), typedWords(later.text)];
  const start = to.length - from.length;
  if (start <= 0 || to.slice(start).join() !== from.join() || later.role === "package") return false;
  return from.length > 1 || later.role === "script" || to.slice(0, start).some((word) => HANDS_OVER.test(word));
}

/** Whether another program or subcommand does the failed job's kind of work on the same things. */
function takesOperands(failed: Job, later: Job): boolean {
  const [work, laterWork] = [workOf(failed), workOf(later)];
  const targets = [...targetsOf(failed), ...(failed.script && work === "test" ? [failed.script] : [])];
  const telling = targets.filter((target) => !EVERYTHING.test(target));
  const words = typedWords(later.text).slice(1).map(unquoted);
  // Tests and linters build what they check. Two linters check different things.
  const doesAsMuch =
    work === "build"
      ? ["test", "lint", "script"].includes(laterWork)
      : work === "test" && ["test", "script"].includes(laterWork);
  return doesAsMuch && telling.length > 0 && without(targets, words).length === 0;
}

function reasonFor(cause: Cause, failed: Job, later: Job, isRetry: boolean): Replacement["because"] {
  const [program = ""] = typedWords(failed.text);
  const timedOut = cause.class === "timeout" && TIME_LIMIT.test(program);
  const fault = timedOut ? program : wordAtFault(cause, failed);
  if (isRetry) {
    // A flag that was dropped is a part like any other.
    if (!fault || fault.startsWith("-")) return null;
    const words = typedWords(later.text);
    const startsOtherwise = words[0] !== program && (fault === program || isAtStart(cause));
    return startsOtherwise || !words.includes(fault) ? "named" : null;
  }
  if (forcedPass(later, failed) || (later.role === "look" && failed.role !== "look")) return null;
  if (fault && !later.idle && mends(fault, failed, later)) return "named";
  if (failed.shape === later.shape || (later.idle && workOf(failed) !== "build") || (isAtStart(cause) && later.idle))
    return null;
  return isLaunchedBy(failed, later) || takesOperands(failed, later) ? "operands" : null;
}

/**
 * How a later job replaces a failed one, if it does. `isRetry` says that it is the same job put to the same test.
 * The rewrite leaves out what either worked on, so that it can be made to a command with other operands.
 */
export function replacementOf(
  cause: Cause,
  failed: Job,
  later: Job,
  isRetry: boolean,
): { part: Replacement; rewrite: Rewrite } | undefined {
  const because = reasonFor(cause, failed, later, isRetry);
  if (!because) return undefined;
  const fault = unquoted(wordAtFault(cause, failed) ?? "");
  const mendsTarget = targetsOf(failed).includes(fault);
  const subjects = [failed, later].flatMap((job) => [
    ...targetsOf(job),
    ...job.filters.flatMap((filter) => [filter, ...filter.split("=")]),
  ]);
  const isSubject = (word: string): boolean =>
    targetsOf(later).length > 0 && failed.role !== "generic" && subjects.includes(word);
  const matters = (word: string): boolean =>
    mendsTarget ? isAlike(fault, word) : !isSubject(word) && !/\s/.test(word);
  const rewrite = rewriteBetween(failed.text, later.text, matters);
  const { from, to } = rewrite;
  return { part: { kind: "replacement", because, dropped: without(from, to), added: without(to, from) }, rewrite };
}
