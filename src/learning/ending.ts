import { workOf } from "../command/job.ts";
import type { Cause } from "../reading/finding.ts";
import { ranNoTests } from "../reading/structure/summary.ts";
import { environmentChanges } from "./environment.ts";
import { type Episode, isOfCommand, partsOfKind } from "./episode.ts";
import { evidenceFor } from "./evidence.ts";
import type { FailedRun } from "./open-failure.ts";
import { ranOtherTests, showsGone } from "./rounds.ts";
import type { Observed } from "./run.ts";
import { isNew, jobWith, steeringVariables } from "./steering.ts";
import { isAtStart, wordAtFault } from "./subject.ts";
import { doubt } from "./unproven-pass.ts";
import { isForcing } from "./variables.ts";

const MOST_CAUSES = 5;
const NO_DIRECTORY = /(?:^|[ :])cd:/;
const SYNTAX = /syntax|indentation|expected|unclosed|unterminated|parse/i;

/** How far a job gets before this error stops it. An error hides those of later stages. */
function stageOf(cause: Cause): number {
  if (isAtStart(cause) || NO_DIRECTORY.test(cause.line)) return 0;
  if (cause.hides) return SYNTAX.test(cause.line) ? 1 : 2;
  if (cause.steady) return cause.class === "failed" ? 4 : 3;
  return cause.kind === "error" ? 4 : 5;
}

function linesIn(output: string): string[] {
  return output === "" ? [] : output.replace(/\n$/, "").split("\n");
}

/** Whether the output that was seen may lack lines that the job printed. */
export function isCut({ attempt: { job }, run }: Observed): boolean {
  return job.shown === "filtered" || (!!job.shown && linesIn(run.output()).length >= job.shown.lines);
}

/** Where an error stands in a failure's output. */
export function depthOf(cause: Cause | undefined, now: Observed): NonNullable<FailedRun["depth"]> {
  const lines = linesIn(now.run.output());
  const words = cause?.line.slice(0, 30) ?? "\n";
  const [first, last] = [
    lines.findIndex((line) => line.includes(words)),
    lines.findLastIndex((line) => line.includes(words)),
  ];
  const { shown } = now.attempt.job;
  const sees = (end: "head" | "tail"): boolean => !isCut(now) || (shown !== "filtered" && shown?.end === end);
  return {
    head: sees("head") ? (first < 0 ? lines.length : first + 1) : null,
    tail: sees("tail") ? lines.length - Math.max(0, last) : null,
  };
}

/** Why a variable or the rest of its line keeps this run from being a retry of any failure like the marked one. */
export function whyNoRetry(mark: FailedRun, now: Observed): string | undefined {
  const { settings } = environmentChanges(mark.environment, now.env, mark.clues, now.attempt.job.reads);
  const forcing = settings.find(({ name, value }) => value !== null && isForcing(name, value));
  const missing = mark.alongside.find((shape) => !now.run.jobs.some((job) => now.env.mask(job.shape) === shape));
  if (forcing) return `${forcing.name} skips a check`;
  if (missing) return `it may have been \`${missing}\` that failed`;
  return now.outcome !== "fail" && now.attempt.job.role === "test" && ranNoTests(now.run.output())
    ? "it ran no test"
    : undefined;
}

/** Why a later run of the same shape narrows a failure, or undefined if it puts it to the test. */
export function whyUnproven(mark: FailedRun, now: Observed, cause?: Cause): string | undefined {
  const fresh = steeringVariables(now).filter((variable) => isNew(variable, mark, now));
  const atFault = cause && isAtStart(cause) ? wordAtFault(cause, mark.attempt.job) : undefined;
  const atStart =
    !!atFault && !mark.attempt.job.operands.includes(atFault) && !mark.attempt.job.selection.includes(atFault);
  return whyNoRetry(mark, now) ?? doubt({ ...now.attempt, job: jobWith(fresh, now) }, mark, atStart);
}

/** Why an error may still be there although this run does not print it, or undefined if it is gone. */
export function whyOnlyHidden(cause: Cause, mark: FailedRun, now: Observed): string | undefined {
  const { shown } = now.attempt.job;
  const isLikeliest = mark.fps[0] === cause.fp;
  if (now.outcome === "pass") return undefined;
  if (now.outcome === "unknown" && !now.clean) return "nothing shows how the run ended";
  if (now.run.round && workOf(now.attempt.job) === "test" && ranOtherTests(mark, now.run.output()))
    return "other tests ran";
  if (shown && isCut(now)) {
    const depth = shown === "filtered" || !isLikeliest ? null : mark.depth?.[shown.end];
    if (shown === "filtered" || !depth || depth > shown.lines) return "a pipe or a redirection may have hidden it";
  }
  if (!now.finding) return undefined;
  const { causes } = now.finding;
  if (!causes[0]) return "the run failed without a word";
  if (cause.kind === "assertion") return "a test still fails";
  return !isLikeliest && causes.length >= MOST_CAUSES ? "other errors may have crowded it out" : undefined;
}

/** What an episode can teach: a scar, that the error went on a plain rerun, nothing, or that it has not ended at all. */
export function lessonOf(
  cause: Cause,
  episode: Episode,
  mark: FailedRun,
  { outcome, finding, run }: Observed,
  editsKnown: boolean,
): "scar" | "rerun" | "nothing" | "not gone" {
  const [evidence = []] = evidenceFor([episode], { error_line: cause.line, class: cause.class, local: cause.local });
  const possible = evidence.filter(({ objection }) => !objection).map(({ part }) => part);
  const isPointedTo = evidence.some(({ objection, support }) => !objection && support.length > 0);
  if (run.round && !isPointedTo && !showsGone(run.round, mark, possible)) return "not gone";
  // A test that passes after an edit is just work.
  if (cause.kind === "assertion")
    return editsKnown && possible.length > 0 && !episode.unlisted && possible.every(({ kind }) => kind === "step")
      ? "scar"
      : "nothing";
  // With work done in between, that another command passes does not show that the failed one would not.
  const isGuess = partsOfKind(possible, "replacement").some(({ because }) => because === "operands");
  if (isGuess && !possible.every(isOfCommand)) return "not gone";
  // An earlier stage that fails now may only hide it, unless something was done that answers this very error.
  const [next] = finding?.causes ?? [];
  const isAnswered = evidence.some(
    ({ part, objection, support }) => part.kind !== "edit" && !objection && support.length > 0,
  );
  if (next && stageOf(next) < stageOf(cause) && !isAnswered) return "not gone";
  if (possible.length > 0) return "scar";
  // Another error with nothing changed is chance, or an earlier stage.
  return outcome === "fail" ? "not gone" : outcome === "pass" ? "rerun" : "nothing";
}
