import { posix } from "node:path";
import { editingBefore } from "../command/editing.ts";
import { commandText, type Job } from "../command/job.ts";
import { maskedJob } from "../command/masked.ts";
import type { Mask } from "../secrets/mask.ts";
import { cut } from "../text/printable.ts";
import type { Context, Observed, Run } from "./run.ts";

const EDITING_LIMIT = 1000;

/** A command line that has run, or is about to. */
type Call = Pick<Run, "jobs" | "cwd" | "env" | "session" | "start" | "end">;

export type Placed = Pick<Observed, "attempt" | "env">;

export function maskFor({ jobs, env }: Call, context: Context): Mask {
  return context.mask(jobs.map((job) => commandText(job)).join("\n"), env);
}

/** A job as the rules know it: masked, and located in the worktree. Undefined outside it. */
export function placed(job: Job, call: Call, context: Context, mask = maskFor(call, context)): Placed | undefined {
  const { workspace, home, print } = context;
  const where = workspace.locate(job, call.cwd);
  if (!where) return undefined;
  const { root, tree } = workspace;
  const editing = cut(mask(editingBefore(job, call.jobs)), EDITING_LIMIT);
  const span = { start: call.start, ms: call.end, ...(editing ? { editing } : {}) };
  return {
    attempt: { job: maskedJob(job, mask), ...where, ...span, session: call.session, tree },
    env: { inherited: call.env, inline: job.settings, root, cwd: posix.resolve(root, where.dir), home, print, mask },
  };
}
