import { changeBetween, changedCommand } from "../../learning/change.ts";
import { environmentChanges } from "../../learning/environment.ts";
import { between, stepsAmong, stepText } from "../../learning/journal.ts";
import { isPortable } from "../../learning/lessons.ts";
import type { Mark } from "../../learning/open-failure.ts";
import type { Change, Fix } from "../../learning/records.ts";
import type { Context, Observed } from "../run.ts";

/** What differs between a failure and a later run of its shape. */
export interface Difference {
  fix: Fix;
  /** Something else may have changed too, so an empty fix does not make the failure flaky. */
  doubtful: boolean;
  /** How many runs of the shape it took, the later one included. */
  runs: number;
}

export function changeSince(
  mark: Mark<unknown>,
  { attempt, env }: Observed,
): { change: Change | null; doubtful: boolean } {
  const { settings, doubtful } = environmentChanges(mark.environment, env, mark.clues, attempt.job.reads);
  return { change: changeBetween(mark.attempt, attempt, settings), doubtful };
}

export function differenceSince(mark: Mark<unknown>, now: Observed, { journal, workspace }: Context): Difference {
  const { attempt, run, env } = now;
  const failed = mark.attempt;
  const entries = journal.since(attempt.tree, failed.ms);
  const reruns = entries.filter(({ shape, ms, via }) => shape === failed.job.shape && ms > failed.ms && via !== "log");
  // Other test runs write reports and caches too.
  const writers = entries.filter(
    (entry) => entry.outcome !== "unknown" && (reruns.includes(entry) || entry.role === "test"),
  );
  const edits = workspace.editsSince(mark.snapshot, {
    mentions: mark,
    current: attempt,
    earlier: [failed, ...writers],
    changedBefore: run.changedBefore ?? {},
    mask: env.mask,
  });

  const others = between(entries, failed, attempt, mark.alongside);
  const steps = stepsAmong(others);
  const { change, doubtful } = changeSince(mark, now);
  const ownFiles = change?.paths || change?.from.dir !== change?.to.dir;
  const portable =
    edits?.files.length === 0 &&
    !edits.moved &&
    steps.every(({ step, dir }) => step === "portable" && dir === failed.dir) &&
    (!change || (isPortable(attempt.job) && !ownFiles));
  return {
    fix: {
      fix_cmd: change && changedCommand(change, attempt),
      fix_edits: edits?.files ?? [],
      fix_steps: steps.map((step) => stepText(step, failed.dir)),
      fix_moved: edits?.moved ?? null,
      change,
      patch: edits?.patch ?? "",
      patch_gap: edits?.gap ?? null,
      portable,
    },
    doubtful: doubtful || !edits || !!attempt.editing || others.some(({ outcome }) => outcome === "unknown"),
    runs: reruns.length + 1,
  };
}
