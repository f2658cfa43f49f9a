import type { Job } from "../command/job.ts";
import type { Invocation, Occasion } from "./records.ts";

/** Where a job ran. Paths are relative to the repository's root, which is `.`. */
export interface Whereabouts {
  dir: string;
  /** The package that the job worked on: the folder of its manifest or script. Null if it found none. */
  place: string | null;
}

/** One job of one run, with its secrets masked. `ms` is when it ended. */
export interface Attempt extends Whereabouts, Occasion {
  job: Job;
  start: number;
}

export function invocationOf({ job, dir }: Pick<Attempt, "job" | "dir">): Invocation {
  return { launcher: job.launcher, flags: [...job.flags, ...job.operands], dir };
}

export function occasionOf({ ms, session, tree }: Occasion): Occasion {
  return { ms, session, tree };
}
