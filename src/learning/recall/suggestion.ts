import { posix } from "node:path";
import { commandText, type Job, type Setting, sourcedBy } from "../../command/job.ts";
import { withoutCheckout } from "../../command/relative.ts";
import { maySet } from "../../command/step.ts";
import { typedWords } from "../../command/words.ts";
import { CACHES } from "../../packs/variables.ts";
import type { Cause } from "../../reading/finding.ts";
import { lists } from "../../support/word-list.ts";
import { type Advice, adviceOf } from "../advice/advice.ts";
import { isName, namedBy, wordsIn } from "../advice/subject.ts";
import { faultOf } from "../episodes/blame.ts";
import { hasSetting } from "../episodes/environment.ts";
import { isSameFile, type Mentions } from "../episodes/named-files.ts";
import { holdsPath, sameItems, without } from "../fix/change.ts";
import { type Fix, retryText } from "../fix/fix.ts";
import { isOfCommand, kindOf, type Omission, type Plan, type Today } from "../fix/kinds.ts";
import { type Part, partsOfKind, type Rewrite } from "../fix/part.ts";
import { creates, type ReadFile } from "../fix/patch.ts";
import type { Scar } from "../records.ts";
import type { Ran } from "../run.ts";

const TEMPORARY_FOLDER =
  /(?<![\w.])(?:\/private)?\/(?:tmp|var\/tmp|var\/folders\/[^/]+\/[^/]+\/T)\/[\w.-]+(?=\/)|(?<==)\/tmp\/[\w.-]+/g;

/** A failure to find a hint for. A log from elsewhere has no `ran`. */
export interface Situation extends Mentions {
  causes: Cause[];
  failedTests: string[];
  ran?: Ran;
  read: ReadFile;
  /** Whether there is anything at a path, absolute or from the root. */
  exists(path: string): boolean;
  /** The keys of the steps that have been run since an error appeared. */
  stepsSince(fp: string): string[];
}

/** A command, and the directory that it runs in. */
export interface Placed {
  cmd: string;
  dir: string;
}

/** Advice as it applies to one failure: what is still to be done. */
export interface Suggestion extends Pick<Plan, "sources" | "edits" | "moved"> {
  /** Where the reader stands. */
  from: string;
  steps: Placed[];
  /** The command to show: the one that passed if it covers today's work, else `rerun`. */
  command: Placed | null;
  /** Today's command with the change. Null if the fix is not in the command, or does not fit it. */
  rerun: Placed | null;
  /** The command replaces today's, and is not known to have been run as it stands. */
  instead: boolean;
  /** The changes to the command, to say by themselves where it is too long or they do not fit. */
  rewrites: Rewrite[];
  directory: string | null;
  variables: Setting[];
  ended: Fix["ended"];
}

/** What one piece of advice comes to for one failure. */
export interface Fit {
  advice: Advice;
  suggestion: Suggestion | undefined;
  omitted: Map<Part, Omission>;
}

type Met = Pick<Cause, "fp" | "file" | "line" | "class">;

/** `rows.py` may be how a tool spells `pkg/rows.py`, unless there are both. */
function isSamePlace(a: string | null, b: string | null, { exists }: Situation): boolean {
  return a === b || (!!a && !!b && isSameFile(a, b) && !(exists(a) && exists(b)));
}

/** Whether an error is where it was in an episode: in the same file, and in the same test or else the same job. */
function isSameFailure({ failed }: Advice, { file }: Met, situation: Situation): boolean {
  const { failedTests, ran } = situation;
  if (!isSamePlace(failed.file ?? file, file, situation)) return false;
  if (failed.tests.length > 0 && failedTests.length > 0) return failed.tests.some((test) => failedTests.includes(test));
  return !ran || ran.attempt.job.shape === failed.shape;
}

/** All that changed in the episode from which the advice was chosen. */
function changesWith({ ms }: Advice, { episodes }: Scar): Part[] {
  return episodes.find((episode) => episode.ms === ms)?.parts.filter(({ inVain }) => !inVain) ?? [];
}

/** `git pull origin tax` cured `git push origin tax`, and `mkdir out/tax` cured `cp a out/tax/a`. Neither is for `vat`. */
function hasOldOperand(scar: Scar, advice: Advice, met: Met, { ran }: Situation): boolean {
  const { failed, parts } = advice;
  const job = ran?.attempt.job;
  if (!job) return false;
  const holdsLost = (some: Part[], old: string): boolean => {
    const added = some.filter((part) => part.kind === "step" || (part.kind === "rewrite" && part.from.length === 0));
    if (added.length === 0) return false;
    const lost = without(wordsIn(old), wordsIn(`${commandText(job)} ${met.line} ${failed.shape}`));
    return added.some((part) => wordsIn(kindOf(part).text(part)).some((word) => lost.includes(word) && isName(word)));
  };
  // A run of everything includes that day's work.
  const isNarrow = job.shape === failed.shape && job.operands.length + job.selection.length > 0;
  const operands = isNarrow ? typedWords(failed.cmd).filter((word, at) => at > 0 && !word.startsWith("-")) : [];
  // Without the `git rebase origin/tax` that came after it, `git fetch` is no cure.
  const whole = changesWith(advice, scar);
  const line = met.fp === scar.fp ? (failed.line ?? scar.error_line) : met.line;
  return holdsLost(parts, operands.join(" ")) || (line !== met.line && holdsLost([...parts, ...whole], line));
}

/** The same words about another file, or from another test, are another problem. */
function isForElsewhere(part: Part, scar: Scar, advice: Advice, met: Met, situation: Situation): boolean {
  if (scar.class === "test_failure") return !isSameFailure(advice, met, situation);
  // Any file is missing until it is made, so that alone does not show that this one is needed here.
  const isNewFile = part.kind === "edit" && creates(part) && !advice.given && !namedBy(met.line)(part.path);
  if (isNewFile && !isSameFailure(advice, met, situation)) return true;
  if (!scar.local || isSamePlace(advice.failed.file, met.file, situation)) return false;
  const isSameJob = situation.ran?.attempt.job.shape === advice.failed.shape;
  return part.kind === "edit" || !(advice.earned || (isSameJob && partsOfKind(advice.parts, "edit").length === 0));
}

function needsLostFolder(part: Part, met: Met, { exists }: Situation): boolean {
  const isCache = part.kind === "variable" && lists(CACHES, part.name.toUpperCase());
  const folders = part.kind === "edit" || isCache ? [] : (kindOf(part).text(part).match(TEMPORARY_FOLDER) ?? []);
  return folders.some((folder) => !met.line.includes(folder) && !exists(folder));
}

/** `source .venv/bin/activate` is in place for as long as the variables that it set are. */
function isStillActive(part: Part, changes: Part[], { ran }: Situation): boolean {
  if (part.kind !== "step" || !ran) return false;
  const set = partsOfKind(changes, "variable").filter(({ name, generated }) => generated && maySet(part.cmd, name));
  return (
    sourcedBy(ran.attempt.job).includes(part.cmd) || (set.length > 0 && set.every((each) => hasSetting(ran.env, each)))
  );
}

/** Whether the command that ended an episode does all of today's work. */
function covers({ retry: { work, text } }: Advice, job: Job): boolean {
  if (!work) return true;
  const selects =
    work.selection.length === 0 || (job.selection.length > 0 && without(job.selection, work.selection).length === 0);
  return (
    work.shape === job.shape &&
    selects &&
    job.flags.every((flag) => flag.split(/=(.*)/s).every((piece) => text.includes(piece))) &&
    sameItems(work.operands, job.operands) &&
    without(work.filters, job.filters).length === 0
  );
}

/** Today's command as the plan has changed it. A flag belongs to its tool, and a relative path to its directory. */
function rerunOf(plan: Plan, advice: Advice, { attempt: { job, dir } }: Ran): Placed | null {
  const rewrites = partsOfKind(advice.parts, "rewrite");
  // `--with x` after `uv run` is that launcher's, whatever it starts.
  const [, ...launcher] = job.launcher.split(" ");
  const addsFlag = rewrites.some(
    ({ to, after = "", named }) => (after || to[0]?.startsWith("-")) && !named && !launcher.includes(after),
  );
  const addsPath =
    plan.variables.some(holdsPath) ||
    plan.sources.some((cmd) => /^source '?[\w.]/.test(cmd)) ||
    rewrites.some(({ to, how }) => !how && /^\.*\w*\//.test(to[0] ?? ""));
  if (!plan.words || (addsFlag && job.shape !== advice.failed.shape) || (addsPath && dir !== advice.failed.dir))
    return null;
  const settings = job.settings.filter(({ name }) => !plan.variables.some((variable) => variable.name === name));
  const prefix = [...plan.sources, job.prefix].join(" && ");
  const cmd = commandText({ prefix, settings, text: plan.words.join(" ") }, plan.variables);
  return { cmd, dir: posix.join(plan.dir, job.missedCd ?? ".") };
}

function commandFor(
  plan: Plan,
  advice: Advice,
  met: Met,
  { ran }: Situation,
): Pick<Suggestion, "command" | "rerun" | "instead"> {
  const { retry, failed, parts } = advice;
  const replaces = partsOfKind(parts, "rewrite").some(({ from, named }) => from.length > 0 && (named || retry.work));
  const stored = { cmd: retryText(advice), dir: retry.dir };
  if (!ran) return { command: stored, rerun: null, instead: replaces };
  const { job, dir } = ran.attempt;
  // Of a bare conclusion, only the command is known, and not how to make it of another.
  if (!retry.work && !replaces && partsOfKind(parts, "rewrite").length > 0) {
    const placed = { ...stored, dir: retry.dir === failed.dir ? dir : retry.dir };
    return { command: placed, rerun: placed, instead: false };
  }
  const rerun = rerunOf(plan, advice, ran);
  const isOwn = faultOf(met, job) || partsOfKind(parts, "path").length > 0;
  const holds = covers(advice, job) && (rerun ? rerun.dir === retry.dir && !replaces && !isOwn : !replaces);
  const shown = holds ? stored : rerun;
  const command = shown && { ...shown, cmd: withoutCheckout(shown.cmd, ran.env.root, shown.dir) };
  return { command, rerun: rerun ?? command, instead: replaces || command?.cmd !== stored.cmd };
}

/** How one piece of a scar's advice applies to a failure. */
export function fit(scar: Scar, advice: Advice, met: Met, situation: Situation): Fit {
  const { ran, read, files } = situation;
  const dir = ran?.attempt.dir ?? advice.failed.dir;
  const today: Today = {
    job: ran?.attempt.job,
    env: ran?.env,
    dir,
    files,
    read,
    done: () => situation.stepsSince(met.fp),
  };
  const plan: Plan = {
    words: ran && typedWords(ran.attempt.job.text),
    dir,
    variables: [],
    sources: [],
    steps: [],
    edits: [],
    moved: null,
  };
  const parts = advice.parts.filter((part) => !needsLostFolder(part, met, situation));
  const omitted = new Map<Part, Omission>();
  const isOld = hasOldOperand(scar, advice, met, situation);
  for (const part of parts) {
    if (isOld || isForElsewhere(part, scar, advice, met, situation)) omitted.set(part, "elsewhere");
    else if (isStillActive(part, changesWith(advice, scar), situation)) omitted.set(part, "in place");
    else {
      const omission = kindOf(part).apply(part, plan, today);
      if (omission) omitted.set(part, omission);
    }
  }
  const lacking = parts.filter((part) => (omitted.get(part) ?? "in place") !== "in place");
  const wasEdited = partsOfKind(parts, "edit").some((edit) => omitted.has(edit));
  // Half of a patch is no fix. Of parts that nothing told apart, the one that cannot be done may have been the cure.
  if (partsOfKind(lacking, "edit").length > 0) for (const edit of plan.edits.splice(0)) omitted.set(edit, "stale");
  const left = parts.filter((part) => !omitted.has(part));
  const none = { advice, omitted, suggestion: undefined };
  if (left.length === 0 || ((lacking.length > 0 || wasEdited) && !advice.earned && !advice.given)) return none;

  const changesCommand = left.some(isOfCommand);
  const command = changesCommand
    ? commandFor(plan, { ...advice, parts }, met, situation)
    : { command: null, rerun: null, instead: false };
  const rewrites = partsOfKind(left, "rewrite");
  if (changesCommand && !command.command && !rewrites.some(({ from }) => from.some((word) => met.line.includes(word))))
    return none;
  const { variables, sources, edits, moved } = plan;
  const steps = plan.steps.map((step) => ({ cmd: step.cmd, dir: step.dir ?? dir }));
  const from = ran?.attempt.from ?? dir;
  const directory = partsOfKind(left, "directory")[0]?.dir ?? null;
  return {
    advice,
    omitted,
    suggestion: { ...command, from, steps, rewrites, directory, variables, sources, edits, moved, ended: advice.ended },
  };
}

/** How a scar's advice applies to a failure. Failing that, the first of its alternatives that does. */
export function fitOf(scar: Scar, met: Met, situation: Situation): Fit | undefined {
  const [first, ...others] = adviceOf(scar);
  const main = first && fit(scar, first, met, situation);
  if (main?.suggestion) return main;
  // With no patch to check, only the error's own file shows that an edit is the one.
  const checked = others.filter(({ parts }) => scar.local || partsOfKind(parts, "edit").every(({ gap }) => !gap));
  return checked.map((advice) => fit(scar, advice, met, situation)).find(({ suggestion }) => suggestion) ?? main;
}

/** Whether every part of the advice was in place when its error came back. */
export function wasFollowed({ advice, omitted }: Fit): boolean {
  return advice.parts.every((part) => omitted.get(part) === "in place");
}
