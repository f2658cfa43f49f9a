import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { environmentChanges } from "../../learning/environment.ts";
import type { Entry } from "../../learning/journal.ts";
import { latestEnvironment } from "../../learning/open-failure.ts";
import type { Ran } from "../../learning/suggestion.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import { quotedCommand } from "../../views/wording.ts";
import type { DiskContext } from "../disk-context.ts";
import { placed } from "../placed.ts";

const HOUR_MS = 3_600_000;

/** Whether a later run has passed in this failure's place, or has shown that its error is gone. */
export function hasPassed(failure: Entry, { journal }: DiskContext): boolean {
  return journal
    .since(failure.tree, failure.ms + 1)
    .some(
      ({ outcome, cmd, dir, closed = [] }) =>
        (outcome === "pass" && cmd === failure.cmd && dir === failure.dir) ||
        closed.some(({ fp }) => fp === failure.fps?.[0]),
    );
}

/** A session's latest failure in this worktree from a time on. */
export function failureSince({ journal, workspace }: DiskContext, session: string, ms: number): Entry | undefined {
  return journal
    .since(workspace.tree, ms)
    .findLast((entry) => entry.outcome === "fail" && entry.via !== "log" && entry.session === session);
}

/** The failure that `fix` is for. */
export function lastFailure(context: DiskContext, session: string): Entry {
  const failure = failureSince(context, session, Date.now() - context.settings.openHours * HOUR_MS);
  if (!failure) throw new Refusal(`nothing has failed in this session and worktree; run it with \`${NAME} run\` first`);
  if (hasPassed(failure, context))
    throw new Refusal(`${quotedCommand(failure.cmd)} has passed since it failed; there is nothing to fix`);
  return failure;
}

/** The failed command as it would run again from here, in its own directory. */
export function asRerun({ cmd, dir, session, start, ms }: Entry, context: DiskContext): Ran {
  const jobs = scriptJobs(cmd);
  const job = mainJob(jobs);
  const ran =
    job &&
    placed(job, { jobs, cwd: `${context.workspace.root}/${dir}`, env: process.env, session, start, end: ms }, context);
  if (!ran) throw new Refusal(`${quotedCommand(cmd)} cannot be run again from what was kept of it`);
  return ran;
}

/** The variables that had other values when the command failed than a rerun from here would give them. */
export function driftedVariables({ attempt, env }: Ran, { open }: DiskContext): string[] {
  const failure = open.get(attempt.job.shape, attempt.place);
  const before = failure && latestEnvironment(failure);
  if (!before) return [];
  return environmentChanges(before, env, failure.marks.at(-1)?.clues ?? "", attempt.job.reads).settings.map(
    ({ name }) => name,
  );
}
