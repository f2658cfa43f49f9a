import { isKnownTool } from "../../command/job.ts";
import { depthOf } from "../../learning/ending.ts";
import { environmentChanges, printEnvironment } from "../../learning/environment.ts";
import {
  type FailedRun,
  isRepeat,
  latestEnvironment,
  latestJob,
  type OpenFailure,
  withMark,
} from "../../learning/open-failure.ts";
import type { Observed } from "../../learning/run.ts";
import type { Situation } from "../../learning/suggestion.ts";
import { recommendationsIn } from "../../reading/recommendations.ts";
import type { Context } from "../context.ts";

/** A repeat costs no git work, and no write unless it was started otherwise. */
function noteRepeat(failure: OpenFailure, { attempt: { job }, env }: Observed, clues: string, { open }: Context): void {
  const before = latestEnvironment(failure);
  const changes = before && environmentChanges(before, env, clues, job.reads);
  const differs = changes && (changes.settings.length + changes.offPath.length > 0 || changes.doubtful);
  if (differs || latestJob(failure)?.text !== job.text)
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
    noteRepeat(known, now, clues, context);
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
