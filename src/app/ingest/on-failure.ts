import { isKnownTool } from "../../command/job.ts";
import { environmentChanges, printEnvironment } from "../../learning/environment.ts";
import { hasFix } from "../../learning/lessons.ts";
import { isRepeat, latestEnvironment, type Mark, type OpenFailure, withMark } from "../../learning/open-failure.ts";
import type { Situation } from "../../learning/recall.ts";
import type { Context, Observed } from "../run.ts";
import { differenceSince } from "./difference.ts";

/** Keeps what a later pass will be compared with. */
export function openFailure(now: Observed, situation: Situation, failedTests: string[], context: Context): void {
  const { attempt, env } = now;
  const { causes, files, clues } = situation;
  const { open, workspace, explain } = context;
  const known = open.get(attempt.job.shape, attempt.place);
  if (known && isRepeat(known, attempt, causes)) {
    explain("the same failure is already open");
    const before = latestEnvironment(known);
    const { settings, doubtful } = before ? environmentChanges(before, env, clues, attempt.job.reads) : {};
    if (settings?.length || doubtful) open.put({ ...known, repeatedIn: printEnvironment(env) });
    return;
  }
  if (!known && !isKnownTool(attempt.job) && causes.every(({ kind }) => kind !== "error")) {
    explain(`nothing to learn from ${causes.length > 0 ? "a failed assertion" : "a silent failure"}`);
    return;
  }

  const mark: Mark<unknown> = {
    attempt,
    failedTests,
    files,
    clues,
    fps: causes.map(({ fp }) => fp),
    // Failed tests show which job of a command line it was.
    alongside: attempt.job.role === "test" && failedTests.length > 0 ? [] : now.alongside,
    environment: printEnvironment(env),
    snapshot: workspace.snapshot(situation, env.mask),
  };
  const failure: OpenFailure = known ?? { shape: attempt.job.shape, place: attempt.place, marks: [], errors: [] };
  open.put(
    withMark(failure, mark, causes, (older) => {
      const { fix } = differenceSince(older, now, context);
      return hasFix(fix) ? fix : null;
    }),
  );
  explain(`the failure stays open until \`${attempt.job.shape}\` passes`);
}
