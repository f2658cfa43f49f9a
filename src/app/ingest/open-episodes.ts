import { isKnownTool } from "../../command/job.ts";
import { depthOf } from "../../learning/episodes/ending.ts";
import { differingVariables, printEnvironment } from "../../learning/episodes/environment.ts";
import {
  type FailedRun,
  isRepeat,
  latestAttempt,
  latestEnvironment,
  type OpenFailure,
  withMark,
} from "../../learning/episodes/open-failure.ts";
import { isIncidental } from "../../learning/episodes/variables.ts";
import type { Situation } from "../../learning/recall/situation.ts";
import type { Observed } from "../../learning/run.ts";
import { recommendationsIn } from "../../reading/recommendations.ts";
import type { Context } from "../context.ts";

/** A repeat costs no git work, and no write unless it was started otherwise. */
function noteRepeat(failure: OpenFailure, { attempt: { job }, env }: Observed, { open }: Context): void {
  const before = latestEnvironment(failure);
  const differs = before && differingVariables(before, env).some((name) => !isIncidental(name));
  if (differs || latestAttempt(failure)?.job.text !== job.text)
    open.put({ ...failure, repeatedIn: printEnvironment(env), repeatedAs: job });
}

/** Keeps what the run that ends a failure's episodes will be compared with. */
export function openEpisodes(now: Observed, situation: Situation, context: Context): void {
  const { attempt, env } = now;
  const { causes, files, clues, failedTests } = situation;
  const { open, workspace, explain } = context;
  const known = open.get(attempt.job.shape, attempt.place);
  if (known && isRepeat(known, attempt, causes)) {
    explain("the same failure is already open");
    noteRepeat(known, now, context);
    return;
  }
  if (!known && !isKnownTool(attempt.job) && causes.length === 0) {
    explain("nothing to learn from a silent failure");
    return;
  }

  const mark: FailedRun = {
    attempt,
    failedTests,
    files,
    clues,
    fps: causes.map(({ fp }) => fp),
    alongside: (now.suspects ?? []).map(env.mask),
    recommended: recommendationsIn(now.run.output(), env.mask),
    depth: depthOf(causes[0], now),
    ...(now.run.round ? { upMs: now.run.round.upMs } : {}),
    environment: printEnvironment(env),
    snapshot: workspace.snapshot(situation, env.mask),
  };
  open.put(withMark(known ?? { shape: attempt.job.shape, place: attempt.place, marks: [], errors: [] }, mark, causes));
  explain(`the failure stays open until \`${attempt.job.shape}\` no longer shows it`);
}
