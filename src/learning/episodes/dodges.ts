import { posix } from "node:path";
import type { Job } from "../../command/job.ts";
import { flagName } from "../../command/words.ts";
import { allOf } from "../../packs/output.ts";
import { holdsAny } from "../../reading/sign.ts";
import { sameItems, without } from "../fix/change.ts";
import type { Attempt } from "./attempt.ts";
import { isForcing } from "./variables.ts";

/** What is known about the failure that a later run may or may not have put to the test. */
export interface Failed {
  attempt: Attempt;
  failedTests: string[];
  /** Files that the output names, relative to the repository's root where they lie in it. */
  files: string[];
  /** The error's words. */
  clues: string;
  /** The lines in which the output said what to do. */
  recommended?: string[];
}

const NAME_FILTER =
  /^(?:-k|-t|-g|-e|-R|-run|--grep|--filter|--tests|--example|-Dtest|--test-?name-?pattern)=\^?([\w :./-]+)\$?$/i;
const LOGIC = /\b(?:not|and|or)\b/;
const TEST_FILE = /(?:^|[/_.-])(?:tests?|specs?)(?:$|[/_.-])/i;

function rooted(dir: string, selector: string): string {
  return posix.join(dir, selector.replace(/(?:^|\/)\.\.\.$/, "")).replace(/\/$/, "");
}

/** Whether a path or test ID lies within a selector. */
function within(selector: string, item: string): boolean {
  return (
    selector === "." || item === selector || ["/", "::", "[", " "].some((mark) => item.startsWith(selector + mark))
  );
}

function selects({ job, dir }: Attempt, { attempt, failedTests, files }: Failed): boolean {
  if (job.selection.length === 0) return true;
  const selectors = job.selection.map((selector) => rooted(dir, selector));
  const includes = (item: string): boolean => selectors.some((selector) => within(selector, item));
  const before = attempt.job.selection.map((selector) => rooted(attempt.dir, selector));
  if (selectors.includes(rooted(attempt.dir, ".")) || (before.length > 0 && before.every(includes))) return true;

  const named = (test: string): boolean =>
    includes(rooted(attempt.dir, test)) ||
    includes(rooted(attempt.place ?? ".", test)) ||
    // Some runners select by a part of the name.
    (!test.includes("/") && !job.filters.length && job.selection.some((part) => test.includes(part)));
  if (failedTests.length > 0 && failedTests.every(named)) return true;
  if (failedTests.some((test) => test.includes(".py"))) return false;
  // Runners that name tests without their file show it in the trace.
  const culprits =
    job.role === "test"
      ? files.filter(
          (file) => TEST_FILE.test(file) && !file.startsWith("/") && !holdsAny(file, allOf("libraryFolders")),
        )
      : files.slice(0, 1);
  return culprits.length > 0 && culprits.every(includes);
}

function letsThrough(filter: string, failedTests: string[]): boolean {
  const part = NAME_FILTER.exec(filter)?.[1];
  return !!part && !LOGIC.test(part) && failedTests.length > 0 && failedTests.every((test) => test.includes(part));
}

function hasOtherOperands({ job }: Attempt, { attempt: { job: failed } }: Failed): boolean {
  if (without(failed.operands, job.operands).length > 0) return true;
  if (failed.operands.length > 0 || job.operands.length === 0) return false;
  // `git push -u origin main` is `git push` made to work. With `fix/tax` it is one day's, and `install b` is not `install`.
  const isOfTheDay = job.operands.slice(1).some((operand) => operand.includes("/"));
  return job.role === "package" || isOfTheDay || sameItems(job.flags, failed.flags);
}

/** `make deploy DRY_RUN=1` sets a variable among its arguments. */
function setsForcing(flag: string): boolean {
  const name = flagName(flag);
  return /^\w+=/.test(flag) && isForcing(name, flag.slice(name.length + 1));
}

/** Leaving a flag out does less work, unless another takes its place or the error was about the flag. */
function dropsWork({ job }: Attempt, { attempt, clues }: Failed): boolean {
  const dropped = without(attempt.job.flags, job.flags).filter(
    (flag) => !clues.includes(flagName(flag).replace(/^-+/, "")),
  );
  const added = without(job.flags, attempt.job.flags);
  const otherInput = dropped.some(
    (flag) => /=.*[a-z]\.[a-z]/i.test(flag) && added.map(flagName).includes(flagName(flag)),
  );
  return (dropped.length > 0 && added.length === 0) || (otherInput && job.role !== "test");
}

function isOtherPlace({ dir, place, job }: Attempt, { attempt }: Failed): boolean {
  if (attempt.place !== null || place !== null) return attempt.place !== null && attempt.place !== place;
  // With no manifest on either side, only a directory above the failing one is sure to include its work.
  return job.manifests.length > 0 && job.selection.length === 0 && !within(dir, attempt.dir);
}

/** Why a later job would have passed whatever was wrong, or undefined. */
export function forcedPass(job: Job, before: Job, recommended: string[] = []): string | undefined {
  // "Use -f if you really want to add them" is the tool's own answer. To skip a check never is.
  const isAnswer = (flag: string): boolean =>
    /^-(?:\w|-force)$/.test(flag) && recommended.some((line) => line.split(/[^\w-]+/).includes(flag));
  const forcing =
    without(job.forcing, before.forcing).find((flag) => !isAnswer(flag)) ??
    without(job.flags, before.flags).find(setsForcing);
  return forcing && `${forcing} forces it or skips a check`;
}

/** Why a later run of the same shape says nothing about this failure, or undefined if it does. */
export function doubt(later: Attempt, failed: Failed, atStart = false): string | undefined {
  const { job } = later;
  const before = failed.attempt.job;
  const filter = without(job.filters, before.filters).find((filter) => !letsThrough(filter, failed.failedTests));
  if (job.idle && !before.idle) return "it does no real work";
  // A command that could not start is put to the test by any that does, whatever it works on.
  const forced = forcedPass(job, before, failed.recommended);
  if (forced || atStart) return forced;
  if (isOtherPlace(later, failed)) return "it ran in another package";
  if (hasOtherOperands(later, failed)) return "it has other operands";
  if (dropsWork(later, failed)) return "it asks for other work";
  if (filter || !selects(later, failed)) return "its selection is not known to include what failed";
  return undefined;
}
