import { isNamedServer, type Job, workOf } from "../../command/job.ts";
import type { Progress } from "../../reading/structure/progress.ts";
import { baseName } from "../../support/base-name.ts";
import type { Round } from "../run.ts";
import type { FailedRun } from "./open-failure.ts";

/** A server that has run this long has started. An error that took longer than the second time was not on start. */
export const STAYS_UP_MS = 5000;
export const ON_START_MS = 30_000;
/** A command that has said nothing for this long is waiting for something. */
export const IDLE_MS = 2000;

const TEST_FILE = /[\w-]{1,80}[._](?:test|spec)\.\w+|test_\w+\.\w+/g;

/** A job, and what its output has said of it so far. */
export interface Running extends Pick<Progress, "ready" | "watches"> {
  job: Job;
}

/** Tests and linters start servers of their own, and may keep their errors for the end. */
function mayServe(job: Job): boolean {
  return !["test", "lint", "package", "look"].includes(workOf(job));
}

/** A script or a program that borg does not know, which may be anything. */
export function isUnknownWork(job: Job): boolean {
  return mayServe(job) && job.role !== "build";
}

export function isWatcher({ job, watches }: Running): boolean {
  return job.watch || watches;
}

/** Whether a command is known to go on until it is stopped. */
export function keepsRunning(running: Running): boolean {
  return isWatcher(running) || (mayServe(running.job) && (running.ready || isNamedServer(running.job)));
}

/**
 * Whether the time that a command has been up says anything. A build may take long to get to its server, and a script
 * may yet fail, so without a word from them that is believed only once a person has stopped them.
 */
export function hasStarted({ job, ready }: Running, stopped: boolean): boolean {
  if (!mayServe(job)) return false;
  const signs = [isNamedServer(job), isUnknownWork(job)];
  return ready || (stopped ? signs.some(Boolean) : signs.every(Boolean));
}

/** What a stretch of output without an error shows, if it is over. */
export function resultOfClean(
  running: Running,
  { ready, succeeded, underWay }: Progress,
  quietMs: number,
): Round["result"] | undefined {
  if (underWay) return undefined;
  if (succeeded) return "succeeded";
  const mayBeDone = ready || (isWatcher(running) && workOf(running.job) !== "test");
  return mayBeDone && quietMs >= IDLE_MS ? "quiet" : undefined;
}

/** A watcher reruns only the tests that a change concerns. */
export function ranOtherTests({ files, failedTests }: FailedRun, output: string): boolean {
  const ran = output.match(TEST_FILE) ?? [];
  const failed = [...files.map(baseName), ...failedTests];
  return ran.length > 0 && !ran.some((file) => failed.some((each) => each.includes(file)));
}

/**
 * Whether a round without an error shows that it is gone, when nothing points to what changed. A server prints some
 * errors only at its start, and others only when it is asked for something.
 */
export function showsGone({ result, upMs, repeats }: Round, mark: FailedRun, changes: { kind: string }[]): boolean {
  const tookMs = mark.upMs ?? mark.attempt.ms - mark.attempt.start;
  if (result === "started") return tookMs <= ON_START_MS && upMs >= 2 * tookMs;
  if (changes.length === 0) return repeats && result === "succeeded";
  // An edit is offered only where its patch is not in place, so a wrong one is seldom heard of.
  return repeats || changes.every(({ kind }) => kind === "edit");
}
