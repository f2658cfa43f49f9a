import type { Job } from "../../command/job.ts";
import type { Cause } from "../../reading/finding.ts";
import { sameItems } from "../fix/change.ts";
import type { Attempt } from "./attempt.ts";
import type { Failed } from "./dodges.ts";
import type { EnvironmentPrint } from "./environment.ts";

const MAX_MARKS = 8;

/** The state of things at the first of some identical failures. */
export interface FailedRun<Snapshot = unknown> extends Failed {
  /** The fingerprints of all its causes. */
  fps: string[];
  /** Other jobs of the same command line, any of which may be the one that failed. */
  alongside: string[];
  /** How many lines from each end of the output it takes to see the error. Null where that end was cut off. */
  depth?: { head: number | null; tail: number | null };
  /** For a failed round, how long its command had been running. */
  upMs?: number;
  environment: EnvironmentPrint;
  /** Null when edits are unknown, or no longer needed. */
  snapshot: Snapshot | null;
}

/** An error whose episode has not ended. */
export interface OpenError {
  cause: Cause;
  /** When its mark was made. */
  since: number;
}

/** A shape that has failed in one package of one worktree, and has not passed since. */
export interface OpenFailure<Snapshot = unknown> {
  shape: string;
  place: string | null;
  /** The oldest first. */
  marks: FailedRun<Snapshot>[];
  /** Within one mark, the likeliest cause first. */
  errors: OpenError[];
  /** The environment of the latest repeat of the last mark, if it was not the mark's. */
  repeatedIn?: EnvironmentPrint | undefined;
  /** Likewise its command. */
  repeatedAs?: Job | undefined;
}

export function markOf<Snapshot>({ marks }: OpenFailure<Snapshot>, error: OpenError): FailedRun<Snapshot> {
  return marks.find(({ attempt }) => attempt.ms === error.since) as FailedRun<Snapshot>;
}

/** The environment in which it last failed. */
export function latestEnvironment({ marks, repeatedIn }: OpenFailure): EnvironmentPrint | undefined {
  return repeatedIn ?? marks.at(-1)?.environment;
}

/** The command that last failed, or that last showed one error. */
export function latestAttempt({ marks, repeatedAs }: OpenFailure, fp?: string): Attempt | undefined {
  const mark = marks.findLast(({ fps }) => !fp || fps.includes(fp));
  return mark && mark === marks.at(-1) && repeatedAs ? { ...mark.attempt, job: repeatedAs } : mark?.attempt;
}

/** The failure with only these marks, and their errors. Undefined when no mark is left. */
export function keepFailedRuns<Snapshot>(
  failure: OpenFailure<Snapshot>,
  keep: (mark: FailedRun<Snapshot>) => boolean,
): OpenFailure<Snapshot> | undefined {
  const marks = failure.marks.filter(keep);
  const errors = failure.errors.filter(({ since }) => marks.some(({ attempt }) => attempt.ms === since));
  return marks.length > 0 ? { ...failure, marks, errors } : undefined;
}

/** The same open errors again, from the same operands. */
export function isRepeat({ marks, errors }: OpenFailure, { job, dir }: Attempt, causes: Cause[]): boolean {
  const last = marks.at(-1);
  const fps = causes.map(({ fp }) => fp);
  const areOpen = learnable(causes).every(({ fp }) => errors.some(({ cause }) => cause.fp === fp));
  return (
    last?.attempt.dir === dir &&
    areOpen &&
    sameItems(last.fps, fps) &&
    sameItems(last.attempt.job.operands, job.operands)
  );
}

/** A runner has cut it short, so that it says too little to know an error by. */
function isTooShort({ line }: Cause): boolean {
  return line.endsWith("...") && line.split(" ").length < 4;
}

/** Every error can have an episode; an assertion only if it is the likeliest cause. */
function learnable(causes: Cause[]): Cause[] {
  return causes.filter((cause, nth) => (cause.kind === "error" || nth === 0) && !isTooShort(cause));
}

/** The failure after another run failed in a new way. */
export function withMark<Snapshot>(
  failure: OpenFailure<Snapshot>,
  mark: FailedRun<Snapshot>,
  causes: Cause[],
): OpenFailure<Snapshot> {
  const fresh = learnable(causes).filter(({ fp }) => !failure.errors.some(({ cause }) => cause.fp === fp));
  const errors = [...failure.errors, ...fresh.map((cause) => ({ cause, since: mark.attempt.ms }))];
  const hasError = ({ attempt }: FailedRun<Snapshot>): boolean => errors.some(({ since }) => since === attempt.ms);
  // The first mark holds the invocation that failed, and the last the latest state.
  const marks = [...failure.marks, mark].filter((each, index) => index === 0 || each === mark || hasError(each));
  const kept = [...marks.slice(0, 1), ...marks.slice(1).slice(1 - MAX_MARKS)];
  return (
    keepFailedRuns({ ...failure, marks, errors, repeatedIn: undefined, repeatedAs: undefined }, (each) =>
      kept.includes(each),
    ) ?? failure
  );
}
