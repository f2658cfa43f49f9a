import type { Run } from "../app/run.ts";
import { isKnownTool, type Job, roleByName } from "../command/job.ts";
import { summaryOutcome } from "../reading/summary.ts";
import type { Outcome } from "./journal.ts";

/** Looks that cannot be what made a command line fail. */
const HARMLESS = ["echo", "printf", "true", ":", "pwd", "date", "sleep", "wait"];

/** Whether a job's output can be trusted to be about itself, and to end in a summary. */
export function isRunner(job: Job): boolean {
  return isKnownTool(job) || (job.role === "script" && roleByName(job.shape, "script") !== "script");
}

/** What became of one job. Only the `main` job of a command line can be blamed for its failure. */
export function outcomeOf(job: Job, main: boolean, run: Run): Outcome {
  if (run.interrupted || job.watch || job.status === "background") return "unknown";
  if (job.status === "known" && run.exit !== null) return run.exit === 0 ? "pass" : main ? "fail" : "unknown";
  // With two runners in one output, a summary could be either's.
  const alone = run.jobs.every((other) => other === job || other.role !== job.role);
  return (main && alone && isRunner(job) && summaryOutcome(run.output())) || "unknown";
}

export function shapesAlongside(job: Job, { jobs }: Run): string[] {
  const others = jobs.filter(
    (other) => other !== job && other.status === job.status && !HARMLESS.includes(other.shape),
  );
  return job.status === "known" ? others.map(({ shape }) => shape) : [];
}
