import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { latestAttempt, type OpenFailure } from "../../learning/episodes/open-failure.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Situation } from "../../learning/recall/situation.ts";
import type { Ran } from "../../learning/run.ts";
import { rereadCause } from "../../reading/read.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import { quotedCommand } from "../../views/wording.ts";
import type { DiskContext } from "../disk-context.ts";
import { placed } from "../placed.ts";
import { situationOf } from "../recall.ts";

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

function lastEntry(context: DiskContext, session: string): Entry {
  const failure = failureSince(context, session, Date.now() - context.settings.openHours * HOUR_MS);
  if (!failure) throw new Refusal(`nothing has failed in this session and worktree; run it with \`${NAME} run\` first`);
  if (hasPassed(failure, context))
    throw new Refusal(`${quotedCommand(failure.cmd)} has passed since it failed; there is nothing to fix`);
  return failure;
}

/** The failed command as it would run again from here, in its own directory. */
function asRerun({ cmd, dir, session, start, ms }: Entry, context: DiskContext): Ran {
  const jobs = scriptJobs(cmd);
  const job = mainJob(jobs);
  const ran =
    job &&
    placed(job, { jobs, cwd: `${context.workspace.root}/${dir}`, env: process.env, session, start, end: ms }, context);
  if (!ran) throw new Refusal(`${quotedCommand(cmd)} cannot be run again from what was kept of it`);
  return ran;
}

/** The failure that `fix` is for, as far as it was kept. */
export interface LastFailure {
  entry: Entry;
  open: OpenFailure | undefined;
  ran: Ran;
  situation: Situation;
}

export function lastFailure(context: DiskContext, session: string): LastFailure {
  const entry = lastEntry(context, session);
  const again = asRerun(entry, context);
  const open = context.open.get(entry.shape, entry.place ?? null);
  const missedCd = open && latestAttempt(open)?.job.missedCd;
  const ran = missedCd ? { ...again, attempt: { ...again.attempt, job: { ...again.attempt.job, missedCd } } } : again;
  const { fps = [], error_line, evidence = [] } = entry;
  const kept = fps.flatMap((fp) => open?.errors.find(({ cause }) => cause.fp === fp)?.cause ?? []);
  const [first] =
    kept.length > 0 || !error_line ? kept : [rereadCause(evidence, error_line, { patterns: context.patterns })];
  // An error that has been open for long is where the last run showed it.
  const causes = first ? [{ ...first, file: entry.files?.[0] ?? first.file }, ...kept.slice(1)] : [];
  const { files = [], failedTests = [] } = open?.marks.at(-1) ?? {};
  const situation = situationOf({ causes: [], files: [], failedTests }, context, ran);
  // Asked for outright, a step is run even if it has been since the error appeared.
  return {
    entry,
    open,
    ran,
    situation: { ...situation, causes, files: entry.files?.length ? entry.files : files, stepsSince: () => [] },
  };
}
