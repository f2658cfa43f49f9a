import { commandText, type Setting } from "../command/job.ts";
import { withoutCheckout } from "../command/relative.ts";
import { rewritten } from "../command/rewrite.ts";
import { typedWords } from "../command/words.ts";
import type { Cause } from "../reading/finding.ts";
import { type Advice, adviceOf } from "./advice.ts";
import { type Attempt, invocationOf } from "./attempt.ts";
import { cdPrefix, directoryFor, holdsPath, pasteable, sameItems, without } from "./change.ts";
import { type Environment, hasSetting, pathWithout } from "./environment.ts";
import { type Edit, type Episode, isOfCommand, type Part, partsOfKind } from "./episode.ts";
import { retryText, stepText } from "./fix.ts";
import { isSameFile, type Mentions } from "./named-files.ts";
import { creates, editState, type ReadFile } from "./patch.ts";
import type { Scar } from "./records.ts";
import { isNamedBy } from "./subject.ts";

export interface Ran {
  attempt: Attempt;
  env: Environment;
}

/** A failure to find a hint for. A log from elsewhere has no `ran`. */
export interface Situation extends Mentions {
  causes: Cause[];
  failedTests: string[];
  ran?: Ran;
  read: ReadFile;
  /** The steps that have been run since an error appeared. */
  stepsSince(fp: string): string[];
}

/** Advice as it applies to one failure: what is still to be done, in words that can be pasted there. */
export interface Suggestion {
  command: string | null;
  /** The command replaces today's, and was not itself run. */
  instead: boolean;
  /** Today's command with the same change, where that can be written, to run in the failure's directory. */
  rerun: string | null;
  /** The variables that the command sets as part of the fix. */
  variables: Setting[];
  steps: string[];
  edits: Edit[];
  moved: string | null;
  ended: Episode["ended"];
}

/** Why a part of the advice is left out: it is in place, cannot be done here, or cured the error in another place. */
export type Omission = "in place" | "stale" | "elsewhere";

/** What one piece of advice comes to for one failure. */
export interface Fit {
  advice: Advice;
  suggestion: Suggestion | undefined;
  omitted: Map<Part, Omission>;
}

type Place = Pick<Cause, "fp" | "file">;

function isInPlace(part: Part, advice: Advice, { attempt, env }: Ran): boolean {
  const used = invocationOf(attempt);
  switch (part.kind) {
    case "variable":
      return hasSetting(env, part);
    case "path":
      return !pathWithout(part.prints, env);
    case "flag":
      return used.flags.includes(part.flag) !== !!part.dropped;
    case "launcher":
      return used.launcher === part.to;
    case "directory":
      return used.dir === part.dir;
    case "replacement": {
      const words = typedWords(commandText(attempt.job));
      const isMade =
        without(part.added, words).length === 0 && without(part.dropped, words).length === part.dropped.length;
      return isMade || retryText(advice) === commandText(attempt.job);
    }
    default:
      return false;
  }
}

/** Whether an error is where it was in an episode: in the same file, and in the same test or else the same job. */
function isSameFailure({ failed }: Advice, { file }: Place, { failedTests, ran }: Situation): boolean {
  if (!isSameFile(failed.file ?? file ?? "", file ?? "")) return false;
  if (failed.tests.length > 0 && failedTests.length > 0) return failed.tests.some((test) => failedTests.includes(test));
  return !ran || ran.attempt.job.shape === failed.shape;
}

/** The same words about another file, or from another test, are another problem. */
function isElsewhere(scar: Scar, advice: Advice, place: Place, situation: Situation): boolean {
  if (scar.class === "test_failure") return !isSameFailure(advice, place, situation);
  return scar.local && !isSameFile(advice.failed.file ?? "", place.file ?? "");
}

function omissionOf(scar: Scar, part: Part, advice: Advice, place: Place, situation: Situation): Omission | undefined {
  const { ran, read } = situation;
  if (part.kind === "edit") {
    const state = editState(part, read);
    // Any file is missing until it is made, so that alone does not show that this one is needed here.
    if (
      state === "due" &&
      !advice.given &&
      creates(part) &&
      !isNamedBy(scar.error_line, part.path) &&
      !isSameFailure(advice, place, situation)
    )
      return "elsewhere";
    return state === "made" ? "in place" : state === "stale" ? "stale" : undefined;
  }
  if (part.kind === "step") {
    if (part.script && !read(part.script)) return "stale";
    const done = ran ? [commandText(ran.attempt.job), ...situation.stepsSince(place.fp)] : [];
    return done.includes(part.cmd) ? "in place" : undefined;
  }
  if (!ran) return part.kind === "path" ? "stale" : undefined;
  if (isInPlace(part, advice, ran)) return "in place";
  // A replacement is for the words that were at fault, which another job does not have.
  const { rewrite } = advice.retry;
  return part.kind === "replacement" && rewrite && !rewritten(ran.attempt.job.text, rewrite) ? "stale" : undefined;
}

/** Whether the command that ended an episode does all of today's work. */
function covers({ retry: { work } }: Advice, { job }: Attempt): boolean {
  if (!work) return true;
  const selects =
    work.selection.length === 0 || (job.selection.length > 0 && without(job.selection, work.selection).length === 0);
  return (
    work.shape === job.shape &&
    selects &&
    sameItems(work.operands, job.operands) &&
    without(work.filters, job.filters).length === 0
  );
}

/** Today's command with the advice's change, and where it runs. Undefined if the change does not carry over. */
function changedToday(advice: Advice, { attempt, env }: Ran): { text: string; dir: string } | undefined {
  const { parts, retry, failed } = advice;
  const { job } = attempt;
  const offPath = partsOfKind(parts, "path").flatMap(({ prints }) => pathWithout(prints, env) ?? []);
  const variables = [...partsOfKind(parts, "variable"), ...offPath];
  const hasWords = parts.some(({ kind }) => kind === "flag" || kind === "launcher" || kind === "replacement");
  const bringsPaths =
    variables.some(holdsPath) ||
    (hasWords && !!retry.rewrite && without(retry.rewrite.to, retry.rewrite.from).some((word) => word.includes("/")));
  const hasFlags = parts.some((part) => part.kind === "flag" && !part.dropped);
  if ((bringsPaths && attempt.dir !== failed.dir) || (hasFlags && job.shape !== failed.shape)) return undefined;
  const text = hasWords
    ? ((retry.rewrite && rewritten(job.text, retry.rewrite)) ?? (retry.prefix ? job.text : undefined))
    : job.text;
  if (text === undefined) return undefined;
  const settings = job.settings.filter(({ name }) => !variables.some((variable) => variable.name === name));
  const dir = partsOfKind(parts, "directory")[0]?.dir ?? attempt.dir;
  return { text: commandText({ prefix: (hasWords && retry.prefix) || job.prefix, settings, text }, variables), dir };
}

function commandFor(advice: Advice, ran: Ran | undefined): Pick<Suggestion, "command" | "instead" | "rerun"> {
  const { parts, retry, given } = advice;
  const replaces = partsOfKind(parts, "replacement").some(({ because }) => because !== null);
  const { change } = retry;
  if (!ran)
    return {
      command: (change ? cdPrefix(change.from.dir, change.to.dir) : "") + retryText(advice),
      instead: replaces,
      rerun: null,
    };
  const { attempt, env } = ran;
  const stored = { text: retryText(advice), dir: change ? directoryFor(attempt, change) : attempt.dir };
  // A stranger's command is all that may be run, so nothing is built from their description of it.
  const today = given && advice.foreign && !replaces ? undefined : changedToday(advice, ran);
  const asItWas = !today || (!replaces && covers(advice, attempt) && partsOfKind(parts, "path").length === 0);
  const shown = asItWas ? stored : today;
  const rerun = today ?? stored;
  return {
    command: pasteable(attempt, shown.dir, withoutCheckout(shown.text, env.root, shown.dir)),
    instead: replaces || !asItWas,
    rerun: cdPrefix(attempt.dir, rerun.dir) + rerun.text,
  };
}

function fit(scar: Scar, advice: Advice, place: Place, situation: Situation): Fit {
  const { ran } = situation;
  const elsewhere = isElsewhere(scar, advice, place, situation);
  const hasEdits = partsOfKind(advice.parts, "edit").length > 0;
  const travels =
    scar.class !== "test_failure" && (advice.firm || (!hasEdits && ran?.attempt.job.shape === advice.failed.shape));
  const omitted = new Map<Part, Omission>();
  for (const part of advice.parts) {
    const omission =
      elsewhere && (part.kind === "edit" || !travels) ? "elsewhere" : omissionOf(scar, part, advice, place, situation);
    if (omission) omitted.set(part, omission);
  }
  // Half of a patch is no fix.
  const edits = partsOfKind(advice.parts, "edit");
  const lacking = edits.map((edit) => omitted.get(edit)).find((omission) => omission && omission !== "in place");
  for (const edit of edits) if (lacking && !omitted.has(edit)) omitted.set(edit, lacking);
  const left = advice.parts.filter((part) => !omitted.has(part));
  // Of parts that nothing told apart, the one that cannot be done may have been the cure.
  const isIncomplete =
    !advice.firm && !advice.given && [...omitted.values()].some((omission) => omission !== "in place");
  if (left.length === 0 || isIncomplete) return { advice, omitted, suggestion: undefined };

  const from = ran && (ran.attempt.from ?? ran.attempt.dir);
  const steps = partsOfKind(left, "step").map((step) =>
    stepText({ ...step, dir: step.dir ?? ran?.attempt.dir ?? null }, from ?? advice.failed.dir),
  );
  const command = left.some(isOfCommand) ? commandFor(advice, ran) : { command: null, instead: false, rerun: null };
  const moved = partsOfKind(left, "move")[0]?.phrase ?? null;
  return {
    advice,
    omitted,
    suggestion: {
      ...command,
      variables: partsOfKind(left, "variable"),
      steps,
      edits: partsOfKind(left, "edit"),
      moved,
      ended: advice.ended,
    },
  };
}

/** How a scar's advice applies to a failure. Failing that, the first of its alternatives that does. */
export function fitOf(scar: Scar, place: Place, situation: Situation): Fit | undefined {
  const [first, ...others] = adviceOf(scar);
  const main = first && fit(scar, first, place, situation);
  if (main?.suggestion) return main;
  for (const advice of others) {
    // With no patch to check, only the error's own file shows that an edit is the one.
    const isChecked = scar.local || partsOfKind(advice.parts, "edit").every(({ gap }) => !gap);
    const other = isChecked ? fit(scar, advice, place, situation) : undefined;
    if (other?.suggestion) return other;
  }
  return main;
}

/** Whether every part of the advice was in place when its error came back. */
export function wasFollowed({ advice, omitted }: Fit): boolean {
  return advice.parts.every((part) => omitted.get(part) === "in place");
}
