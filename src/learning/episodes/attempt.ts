import type { Job } from "../../command/job.ts";

/** When and where something happened. `tree` identifies a worktree. */
export interface Occasion {
  ms: number;
  session: string;
  tree: string;
}

/** How a shape was started, apart from its environment. `dir` is relative to the repository's root. */
export interface Invocation {
  launcher: string;
  flags: string[];
  dir: string;
}

/** Where a job ran. Paths are relative to the repository's root, which is `.`. */
export interface JobLocation {
  dir: string;
  /** The package that the job worked on: the folder of its manifest or script. Null if it found none. */
  place: string | null;
  /** The folder that its line went to is not there, so `dir` is only where the line started. */
  lost?: true;
}

/** When a command line was running. Files that changed then are the job's own work, unless its line edited them. */
export interface Span {
  start: number;
  ms: number;
  /** The commands before the job on its line that may have edited files. */
  editing?: string;
}

/** One job of one run, with its secrets masked. `ms` is when it ended. */
export interface Attempt extends JobLocation, Occasion, Span {
  job: Job;
  /** Where its command line started, if that line changed directory. */
  from?: string;
}

export function invocationOf({ job, dir }: Pick<Attempt, "job" | "dir">): Invocation {
  return { launcher: job.launcher, flags: [...job.flags, ...job.operands], dir };
}

export function occasionOf({ ms, session, tree }: Occasion): Occasion {
  return { ms, session, tree };
}
