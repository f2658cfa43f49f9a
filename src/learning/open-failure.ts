import type { Cause } from "../reading/finding.ts";
import type { Attempt } from "./attempt.ts";
import { sameItems } from "./change.ts";
import { dodge, type Failed } from "./dodge.ts";
import type { EnvironmentPrint } from "./environment.ts";
import type { Fix } from "./records.ts";

const MAX_CAUSES = 5;
const MAX_MARKS = 8;

/** The state of things at the first of some identical failures. */
export interface Mark<Snapshot> extends Failed {
  /** The fingerprints of all its causes. */
  fps: string[];
  /** Other jobs of the same command line, any of which may be the one that failed. */
  alongside: string[];
  environment: EnvironmentPrint;
  /** Null when edits are unknown, or no longer needed. */
  snapshot: Snapshot | null;
}

export interface OpenError {
  cause: Cause;
  /** When its mark was made. */
  since: number;
  /** Set once it has given way to another error. */
  gone?: { ms: number; fix: Fix | null };
}

/** A shape that has failed in one package of one worktree, and has not passed since. */
export interface OpenFailure<Snapshot = unknown> {
  shape: string;
  place: string | null;
  /** The oldest first. */
  marks: Mark<Snapshot>[];
  /** Within one mark, the likeliest cause first. */
  errors: OpenError[];
  /** The environment of the latest repeat of the last mark, if it was not the mark's. */
  repeatedIn?: EnvironmentPrint | undefined;
}

export function markOf<Snapshot>({ marks }: OpenFailure<Snapshot>, error: OpenError): Mark<Snapshot> {
  return marks.find(({ attempt }) => attempt.ms === error.since) as Mark<Snapshot>;
}

/** The environment in which it last failed. */
export function latestEnvironment({ marks, repeatedIn }: OpenFailure): EnvironmentPrint | undefined {
  return repeatedIn ?? marks.at(-1)?.environment;
}

/** The failure with only these marks, and their errors. Undefined when no mark is left. */
export function keepMarks<Snapshot>(
  failure: OpenFailure<Snapshot>,
  keep: (mark: Mark<Snapshot>) => boolean,
): OpenFailure<Snapshot> | undefined {
  const marks = failure.marks.filter(keep);
  const errors = failure.errors.filter(({ since }) => marks.some(({ attempt }) => attempt.ms === since));
  return marks.length > 0 ? { ...failure, marks, errors } : undefined;
}

/** The same errors again, from the same operands. The first of identical failures is the one that counts. */
export function isRepeat({ marks }: OpenFailure, { job }: Attempt, causes: Cause[]): boolean {
  const last = marks.at(-1);
  const fps = causes.map(({ fp }) => fp);
  return !!last && sameItems(last.fps, fps) && sameItems(last.attempt.job.operands, job.operands);
}

/** Whether a failure with these causes got far enough to show that an older error is gone. */
function clears(causes: Cause[], error: OpenError, rank: number): boolean {
  const first = causes[0];
  if (!first || first.hides || first.class === "bad_arguments") return false;
  // A full list may have pushed a lesser error out.
  return causes.every(({ fp }) => fp !== error.cause.fp) && (rank === 0 || causes.length < MAX_CAUSES);
}

/** The failure after another run failed in a new way. `fixSince` says what has changed since an older mark. */
export function withMark<Snapshot>(
  failure: OpenFailure<Snapshot>,
  mark: Mark<Snapshot>,
  causes: Cause[],
  fixSince: (mark: Mark<Snapshot>) => Fix | null,
): OpenFailure<Snapshot> {
  const { ms } = mark.attempt;
  const older = failure.errors.map((error): OpenError => {
    const { cause, since } = error;
    // An error that returns was never fixed.
    if (causes.some(({ fp }) => fp === cause.fp)) return { cause, since };
    const first = markOf(failure, error);
    if (error.gone || !clears(causes, error, first.fps.indexOf(cause.fp)) || dodge(mark.attempt, first)) return error;
    return { cause, since, gone: { ms, fix: fixSince(first) } };
  });
  const fresh = causes.filter(({ fp, kind }) => kind === "error" && !older.some(({ cause }) => cause.fp === fp));
  const errors = [...older, ...fresh.map((cause) => ({ cause, since: ms }))];

  const all = [...failure.marks, mark];
  const hasError = ({ attempt }: Mark<Snapshot>): boolean => errors.some(({ since }) => since === attempt.ms);
  // The first mark holds the invocation that failed, and the last the latest state.
  const marks = all.filter((each, index) => index === 0 || each === mark || hasError(each));
  const kept = [...marks.slice(0, 1), ...marks.slice(1).slice(1 - MAX_MARKS)];
  return keepMarks({ ...failure, marks, errors, repeatedIn: undefined }, (each) => kept.includes(each)) ?? failure;
}

/** Of the errors that came and went together, the likeliest one that the passing run does not print too. */
export function culprits(errors: OpenError[], stillPrinted: Set<string>): OpenError[] {
  const vanished = errors.filter(({ cause }) => !stillPrinted.has(cause.fp));
  return vanished.filter(
    (error, index) =>
      index === vanished.findIndex(({ since, gone }) => since === error.since && gone?.ms === error.gone?.ms),
  );
}
