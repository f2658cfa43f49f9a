import type { Job } from "../command/job.ts";
import type { Finding } from "../reading/finding.ts";
import type { Attempt } from "./episodes/attempt.ts";
import type { Environment } from "./episodes/environment.ts";
import type { Entry, Outcome } from "./journal.ts";

/** A stretch of the output of a command that keeps running. */
export interface Round {
  /** `started` is all of it so far. `quiet` shows neither an error nor a success. */
  result: "failed" | "succeeded" | "quiet" | "started";
  /** How long the command has been running. */
  upMs: number;
  /** It does all its work again in each round, as a watcher does. A server only goes on. */
  repeats: boolean;
}

/** One observed command line, from the wrapper, a hook or a history. Nothing in it is masked yet. */
export interface Run {
  jobs: Job[];
  cwd: string;
  /** Null when the command's own environment was not seen. */
  env: Record<string, string | undefined> | null;
  session: string;
  via: Entry["via"];
  /** A person typed it at a terminal. */
  typed?: boolean;
  start: number;
  end: number;
  /** Null when the status is not known. */
  exit: number | null;
  interrupted: boolean;
  output(): string;
  /** Set if the command has not ended, and this is one round of its output. */
  round?: Round;
  /** See `EditsQuery`. */
  changedBefore?: Record<string, number>;
}

/** What became of one job of a command line. */
export interface Result {
  outcome: Outcome;
  /** Its status is hidden, but it ran to its end and the output shows no failure. */
  clean?: true;
  /** It was interrupted or is still running, or may never have started. */
  unfinished?: true;
  /** For a failure: what the output says, and the shapes of the other jobs that may be the one that failed. */
  finding?: Finding;
  suspects?: string[];
}

/** One job of a run, placed in its worktree. */
export interface Ran {
  attempt: Attempt;
  env: Environment;
}

export interface Observed extends Ran, Result {
  run: Run;
}
