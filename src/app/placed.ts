import { posix } from "node:path";
import { editingBefore } from "../command/editing.ts";
import { commandsOf, commandText, type Job } from "../command/job.ts";
import { maskedJob } from "../command/masked.ts";
import { withoutOldValue } from "../learning/episodes/environment.ts";
import type { Ran, Run } from "../learning/run.ts";
import type { Mask } from "../secrets/mask.ts";
import { cut } from "../support/printable.ts";
import type { Context } from "./context.ts";

const EDITING_LIMIT = 1000;

/** A command line that has run, or is about to. */
type Call = Pick<Run, "jobs" | "cwd" | "env" | "session" | "start" | "end">;

export function maskFor({ jobs, env, cwd }: Call, context: Context): Mask {
  const folders = jobs.map(({ cd }) => (cd ? posix.resolve(cwd, cd) : cwd));
  return context.mask(
    commandsOf(jobs)
      .map((job) => commandText(job))
      .join("\n"),
    env,
    folders,
  );
}

/** A job as the rules know it: masked, and located in the worktree. Undefined outside it. */
export function placed(job: Job, call: Call, context: Context, mask = maskFor(call, context)): Ran | undefined {
  const { workspace, home, print } = context;
  const where = workspace.locate(job, call.cwd);
  if (!where) return undefined;
  const { root, tree } = workspace;
  const editing = cut(mask(editingBefore(job, call.jobs)), EDITING_LIMIT);
  const span = { start: call.start, ms: call.end, ...(editing ? { editing } : {}) };
  const from = job.cd ? workspace.locate({ ...job, cd: "" }, call.cwd)?.dir : undefined;
  const settings = job.settings.map((setting) => withoutOldValue(setting, call.env));
  return {
    attempt: {
      job: maskedJob({ ...job, settings }, mask),
      ...where,
      ...(from ? { from } : {}),
      ...span,
      session: call.session,
      tree,
    },
    env: { inherited: call.env, inline: settings, root, cwd: posix.resolve(root, where.dir), home, print, mask },
  };
}
