import { commandText } from "../../command/job.ts";
import { canBeStep } from "../../command/step.ts";
import { occasionOf } from "../../learning/attempt.ts";
import { isPortableJob } from "../../learning/change.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Observed } from "../../learning/run.ts";

/** What the journal keeps of any job. */
export function entryOf({ run, attempt, outcome, unfinished }: Observed, repo: string): Entry {
  const { job, dir, start, editing } = attempt;
  const step = {
    step: isPortableJob(job) ? "portable" : "own",
    ...(job.script ? { script: job.script } : {}),
  } as const;
  return {
    ...occasionOf(attempt),
    start,
    ...(editing ? { editing } : {}),
    via: run.via,
    ...(run.typed ? { typed: true } : {}),
    outcome,
    repo,
    shape: job.shape,
    role: job.role,
    cmd: commandText(job),
    dir,
    ...(canBeStep(job) ? step : {}),
    ...(unfinished ? { unfinished } : {}),
  };
}
