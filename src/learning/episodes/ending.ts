import { workOf } from "../../command/job.ts";
import { looksAround } from "../../command/step.ts";
import { typedWords } from "../../command/words.ts";
import type { Cause } from "../../reading/finding.ts";
import { ranNoTests } from "../../reading/structure/summary.ts";
import { evidenceIn } from "../advice/evidence.ts";
import type { Episode } from "../fix/fix.ts";
import { isOfCommand } from "../fix/kinds.ts";
import type { Part } from "../fix/part.ts";
import type { Observed } from "../run.ts";
import type { Attempt } from "./attempt.ts";
import { faultOf, isAtStart, isComplaint } from "./blame.ts";
import { doubt, forcedPass } from "./dodges.ts";
import { environmentChanges } from "./environment.ts";
import type { FailedRun } from "./open-failure.ts";
import type { Retried } from "./retry.ts";
import { ranOtherTests, showsGone } from "./rounds.ts";
import { isNew, jobWith, steeringVariables } from "./steering.ts";
import { isForcing } from "./variables.ts";

const MOST_CAUSES = 5;
const SYNTAX = /syntax|indentation|expected|unclosed|unterminated|parse/i;

/** How far a job gets before this error stops it. An error hides those of later stages. */
function stageOf(cause: Cause): number {
  if (isAtStart(cause)) return 0;
  if (cause.hides) return SYNTAX.test(cause.line) ? 1 : 2;
  if (cause.steady) return cause.class === "failed" ? 4 : 3;
  return cause.kind === "error" ? 4 : 5;
}

function linesIn(output: string): string[] {
  return output === "" ? [] : output.replace(/\n$/, "").split("\n");
}

/** Whether the output that was seen may lack lines that the job printed. */
function isCut({ attempt: { job }, run }: Observed): boolean {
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
function whyNoRetry(mark: FailedRun, now: Observed): string | undefined {
  const { settings } = environmentChanges(mark.environment, now.env, mark.clues, now.attempt.job.reads);
  const forcing = settings.find(({ name, value }) => value !== null && isForcing(name, value));
  const missing = mark.alongside.find((shape) => !now.run.jobs.some((job) => now.env.mask(job.shape) === shape));
  if (forcing) return `${forcing.name} skips a check`;
  if (missing) return `it may have been \`${missing}\` that failed`;
  return now.outcome !== "fail" && now.attempt.job.role === "test" && ranNoTests(now.run.output())
    ? "it ran no test"
    : undefined;
}

/** Why a similar command is no retry after all: it dodges the failure, or cannot start either. */
export function whyNotRetried(
  { isGuess }: Retried,
  failed: Attempt,
  mark: FailedRun,
  now: Observed,
): string | undefined {
  const { job } = now.attempt;
  const [next] = now.finding?.causes ?? [];
  if (next && (isAtStart(next) || (isComplaint(next) && faultOf(next, job)))) return "it could not start either";
  if (isGuess && now.outcome !== "pass") return "another command shows nothing unless it passes";
  if (job.idle && !failed.job.idle && workOf(failed.job) !== "build") return "it does no real work";
  return forcedPass(job, failed.job, mark.recommended) ?? whyNoRetry({ ...mark, alongside: [] }, now);
}

/** Why a later run of the same shape narrows a failure, or undefined if it puts it to the test. */
export function whyUnproven(mark: FailedRun, now: Observed, cause?: Cause): string | undefined {
  const fresh = steeringVariables(now).filter((variable) => isNew(variable, mark, now));
  const { job } = mark.attempt;
  const fault = cause && isComplaint(cause) ? faultOf(cause, job) : undefined;
  const word = fault && (job.missedCd ?? typedWords(job.text)[fault.at]);
  if (word && !typedWords(now.attempt.job.text).includes(word)) return "it lacks the word that the error is about";
  // `npm install -g pnpm` has the word, and does not start it.
  const operands = [job, now.attempt.job].flatMap((each) => [...each.operands, ...each.selection]);
  const atStart = !!word && !!cause && isAtStart(cause) && !operands.includes(word);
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
  { editsKnown, isGuess, isLesser }: Record<"editsKnown" | "isGuess" | "isLesser", boolean>,
): "scar" | "rerun" | "nothing" | "not gone" {
  const evidence = evidenceIn(episode, { error_line: cause.line, class: cause.class, local: cause.local });
  const possible = evidence.filter(({ objection }) => !objection).map(({ part }) => part);
  const isPointedTo = evidence.some(({ objection, pointer }) => !objection && pointer);
  if (run.round && !isPointedTo && !showsGone(run.round, mark, possible)) return "not gone";
  // An error that was never a failure's likeliest is mostly logged along the way, and goes with whatever cures another.
  if (isLesser && !isPointedTo) return "nothing";
  // `ls dist` only asks. What makes its answer change is no fix.
  if (looksAround(mark.attempt.job) && cause.class === "not_found" && !possible.some(isOfCommand)) return "nothing";
  // A test that passes after an edit is just work.
  if (cause.kind === "assertion")
    return editsKnown && possible.length > 0 && !episode.unlisted && possible.every(({ kind }) => kind === "step")
      ? "scar"
      : "nothing";
  // With work done in between, that another command passes does not show that the failed one would not.
  if (isGuess && !possible.every(isOfCommand)) return "not gone";
  // An earlier stage that fails now may only hide it, unless something was done that answers this very error.
  const [next] = finding?.causes ?? [];
  // New words are no answer if the command then cannot start.
  const canAnswer = ({ kind }: Part): boolean => kind !== "edit" && !(kind === "rewrite" && next && isAtStart(next));
  const isAnswered = evidence.some(({ part, objection, pointer }) => canAnswer(part) && !objection && pointer);
  if (next && stageOf(next) < stageOf(cause) && !isAnswered) return "not gone";
  if (possible.length > 0 || (outcome === "pass" && evidence.some(({ objection }) => objection === "cosmetic")))
    return "scar";
  // Another error with nothing changed is chance, or an earlier stage.
  return outcome === "fail" && !(next && stageOf(cause) === 0) ? "not gone" : outcome === "pass" ? "rerun" : "nothing";
}
