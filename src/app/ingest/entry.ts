import { commandText, isKnownTool, type Job, settingsText } from "../../command/job.ts";
import { canBeStep } from "../../command/step.ts";
import { occasionOf } from "../../learning/episodes/attempt.ts";
import { isPortableJob } from "../../learning/fix/change.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Observed } from "../../learning/run.ts";

/** For a known tool, what is asked of it: the same for `pnpm i` and `pnpm install`, and for a formatter on any files. */
function requestOf(job: Job): Pick<Entry, "request" | "selection"> {
  const { shape, flags, operands, selection, filters, prefix, settings, role } = job;
  if (!isKnownTool(job)) return {};
  const files = role === "lint" ? selection : [];
  const words = [shape, ...flags.toSorted(), ...filters, ...operands, ...(role === "lint" ? [] : selection)];
  return {
    request: prefix + settingsText(settings) + words.join(" "),
    ...(files.length > 0 ? { selection: files } : {}),
  };
}

/** What the journal keeps of any job. */
export function entryOf({ run, attempt, outcome, unfinished }: Observed, repo: string): Entry {
  const { job, dir, start, editing, lost } = attempt;
  const step = {
    step: isPortableJob(job) ? "portable" : "own",
    ...(job.script ? { script: job.script } : {}),
    ...requestOf(job),
  } as const;
  // After a `cd` that only the shell could follow, the next command must start where this one did.
  const cmd = /(?:^|&& )cd /.test(job.prefix) ? `(${commandText(job)})` : commandText(job);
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
    cmd,
    dir,
    ...(canBeStep(job) ? step : {}),
    ...(unfinished || lost || job.adrift ? { unfinished: true } : {}),
  };
}
