import { commandText, type Job } from "../../command/job.ts";
import { fromRoot } from "../../command/relative.ts";
import { onlyReads } from "../../command/step.ts";
import { adviceOf, hasAdvice } from "../../learning/advice/advice.ts";
import { LEAD_CLASSES, type Lesson, learnFlake, learnLead } from "../../learning/advice/lessons.ts";
import { withEpisode, withRerun } from "../../learning/advice/scar.ts";
import { counting } from "../../learning/advice/sharing.ts";
import { withSuccess } from "../../learning/advice/trust.ts";
import { type Between, runsBetween } from "../../learning/episodes/between.ts";
import { lessonOf } from "../../learning/episodes/ending.ts";
import { environmentChanges } from "../../learning/episodes/environment.ts";
import type { FailedRun } from "../../learning/episodes/open-failure.ts";
import { changeBetween, changedCommand } from "../../learning/fix/change.ts";
import { type Episode, type Fix, NO_FIX, summaryOf } from "../../learning/fix/fix.ts";
import { isOfCommand } from "../../learning/fix/kinds.ts";
import { partsOfKind } from "../../learning/fix/part.ts";
import type { Closure } from "../../learning/journal.ts";
import { type ClassLead, type Flake, keys, type MemoryRecord, type Scar } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
import type { Cause } from "../../reading/finding.ts";
import { whyAdvised } from "../../views/reasons.ts";
import type { Context } from "../context.ts";
import { borneOut } from "../guide/upkeep.ts";

/** A later command is taken for the answer to a class of error only if it came this soon. */
const LEAD_WITHIN_RUNS = 3;

/** git does not see a change to a job's input, or to `/tmp/probe.py`. */
function readsUnseen({ adrift, script, selection, operands }: Job, root: string): boolean {
  return !!adrift || [script, ...selection, ...operands].some((path) => /^[/~]/.test(fromRoot(path, root)));
}

/** Whether anything at all has changed, or may have. Only otherwise is an error called flaky. */
function mayHaveChanged(
  episode: Episode,
  mark: FailedRun,
  { edits, entries }: Between,
  { attempt, env }: Observed,
): boolean {
  const { doubtful } = environmentChanges(mark.environment, env, mark.clues, attempt.job.reads);
  const rerun = commandText(attempt.job);
  return (
    doubtful ||
    episode.parts.some(({ inVain }) => !inVain) ||
    attempt.dir !== mark.attempt.dir ||
    rerun !== commandText(mark.attempt.job) ||
    readsUnseen(attempt.job, env.root) ||
    !edits ||
    edits.unlisted > 0 ||
    !!attempt.editing ||
    entries.some((entry) => entry.ms > mark.attempt.ms && entry.cmd !== rerun && !onlyReads(entry)) ||
    runsBetween(mark, attempt, entries).some(({ unfinished }) => unfinished)
  );
}

/** Nothing that could be a fix has changed. */
function learnRerun(
  cause: Cause,
  changed: boolean,
  lesson: Lesson,
  { memory, explain }: Context,
): MemoryRecord | undefined {
  const scar = memory.get<Scar>(keys.scar(cause.fp));
  // What a note asks for is just what borg cannot see.
  if (scar?.note && !hasAdvice(scar))
    return memory.update<Scar>(keys.scar(cause.fp), (old) => old && withSuccess(old, lesson.passed, lesson.failed.ms));
  if (scar && !changed) memory.update<Scar>(keys.scar(cause.fp), (old) => old && withRerun(old));
  explain(`no fix was seen for "${cause.line}"${changed ? ", though something may have changed" : ""}`);
  if (changed || cause.steady) return undefined;
  return memory.update<Flake>(keys.flake(cause.fp), (old) => learnFlake(old, cause, lesson));
}

function learnClass(
  { parts }: Fix,
  cause: Cause,
  retries: number,
  lesson: Lesson,
  { memory }: Context,
): ClassLead | undefined {
  const { failed, passed } = lesson;
  const isLead =
    failed.job.shape === passed.job.shape && retries < LEAD_WITHIN_RUNS && LEAD_CLASSES.includes(cause.class);
  const settings = partsOfKind(parts, "variable").map(({ kind: _kind, ...setting }) => setting);
  const change = isLead && parts.some(isOfCommand) && changeBetween(failed, passed, settings);
  if (!change) return undefined;
  return memory.update<ClassLead>(keys.lead(lesson.failed.job.shape, cause.class), (old) =>
    learnLead(old, cause, changedCommand(change, passed), change, lesson),
  );
}

/** Stores what an error's episode teaches. Undefined if, after all, it does not show that the error is gone. */
export function recordEpisode(
  cause: Cause,
  episode: Episode,
  doubts: { isGuess: boolean; isLesser: boolean },
  mark: FailedRun,
  between: Between,
  now: Observed,
  context: Context,
): { records: MemoryRecord[]; closed: Closure[] } | undefined {
  const { memory, shared, workspace, explain } = context;
  const lesson = { repo: workspace.repo, failed: mark.attempt, passed: now.attempt };
  const teaches = lessonOf(cause, episode, mark, now, { editsKnown: between.edits !== null, ...doubts });
  if (teaches === "not gone") {
    explain(`"${cause.line}" stays open: nothing shows that it is more than hidden`);
    return undefined;
  }
  if (teaches === "nothing") return { records: [], closed: [] };

  let records: (MemoryRecord | undefined)[];
  let fix = NO_FIX;
  if (teaches === "rerun") records = [learnRerun(cause, mayHaveChanged(episode, mark, between, now), lesson, context)];
  else {
    const known: Episode = memory.get(keys.flake(cause.fp))?.successes ? { ...episode, flaky: true } : episode;
    const theirs = shared.scar(cause);
    const scar = memory.update<Scar>(keys.scar(cause.fp), (old) =>
      borneOut(
        withEpisode(theirs ? counting(old, theirs) : old, cause, known, lesson, now.finding?.causes[0]),
        context,
      ),
    );
    const advice = scar && adviceOf(scar).find(({ ms }) => ms === episode.ms);
    const retries = between.entries.filter(
      ({ shape, ms }) => shape === mark.attempt.job.shape && ms > mark.attempt.ms,
    ).length;
    if (scar) explain(() => whyAdvised(scar));
    if (advice) fix = summaryOf(advice);
    records = [scar, advice?.ended === "passed" ? learnClass(advice, cause, retries, lesson, context) : undefined];
  }
  const { fix_cmd, fix_edits, fix_steps } = fix;
  const flaky = records.some((record) => record?.kind === "flake");
  return {
    records: records.flatMap((record) => record ?? []),
    closed: [{ fp: cause.fp, opened: mark.attempt.ms, fix_cmd, fix_edits, fix_steps, flaky }],
  };
}
