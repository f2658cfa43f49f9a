import { type Between, editedAfter, lastSighting } from "../../learning/episodes/between.ts";
import { type FailedRun, latestEnvironment, type OpenFailure } from "../../learning/episodes/open-failure.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Observed } from "../../learning/run.ts";
import type { Context } from "../context.ts";

/** How far back borg looks to tell a routine step. */
const ROUTINE_MS = 24 * 3_600_000;

/** Gathers what happened between each mark of a failure and this run, once. */
export function betweenFor(
  failure: OpenFailure,
  now: Observed,
  { journal, workspace, services }: Context,
): (mark: FailedRun) => Between {
  const { attempt, run, env } = now;
  const gathered = new Map<FailedRun, Between>();

  function gather(mark: FailedRun): Between {
    const failed = mark.attempt;
    const entries = journal.since(attempt.tree, failed.ms);
    // Other test runs write reports and caches too.
    const writers = entries.filter(
      ({ shape, ms, via, role, unfinished }) =>
        !unfinished && via !== "log" && ((shape === failed.job.shape && ms > failed.ms) || role === "test"),
    );
    const edits = workspace.editsSince(mark.snapshot, {
      mentions: mark,
      since: editedAfter(lastSighting(mark.fps[0], mark, entries)),
      current: attempt,
      earlier: [failed, ...writers],
      changedBefore: run.changedBefore ?? {},
      mask: env.mask,
    });
    let earlier: Entry[] | undefined;
    const isLatest = failure.marks.at(-1)?.fps.some((fp) => mark.fps.includes(fp));
    return {
      entries: [...entries, ...services()].sort((a, b) => a.ms - b.ms),
      earlier: () =>
        (earlier ??= journal.since(attempt.tree, failed.ms - ROUTINE_MS).filter(({ ms }) => ms < failed.ms)),
      edits,
      read: workspace.read,
      lastEnvironment: (isLatest && latestEnvironment(failure)) || mark.environment,
    };
  }
  return (mark) => gathered.get(mark) ?? (gathered.set(mark, gather(mark)).get(mark) as Between);
}
