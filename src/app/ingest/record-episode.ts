import { adviceOf, hasAdvice } from "../../learning/advice.ts";
import { type Between, runsBetween } from "../../learning/between.ts";
import { lessonOf } from "../../learning/ending.ts";
import { environmentChanges } from "../../learning/environment.ts";
import type { Episode } from "../../learning/episode.ts";
import { fixOf, NO_FIX, summaryOf } from "../../learning/fix.ts";
import type { Closure } from "../../learning/journal.ts";
import { LEAD_CLASSES, type Lesson, learnFlake, learnLead } from "../../learning/lessons.ts";
import type { FailedRun } from "../../learning/open-failure.ts";
import { type ClassLead, type Flake, keys, type MemoryRecord, type Scar } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
import { withEpisode } from "../../learning/scar.ts";
import { withSuccess } from "../../learning/trust.ts";
import type { Cause } from "../../reading/finding.ts";
import { whyAdvised } from "../../views/reasons.ts";
import type { Context } from "../context.ts";

/** A later command is taken for the answer to a class of error only if it came this soon. */
const LEAD_WITHIN_RUNS = 3;

/** Whether something may have changed that is not among the parts. */
function isIncomplete(mark: FailedRun, { edits, entries }: Between, { attempt, env }: Observed): boolean {
  const { doubtful } = environmentChanges(mark.environment, env, mark.clues, attempt.job.reads);
  return (
    doubtful ||
    !edits ||
    edits.unlisted > 0 ||
    !!attempt.editing ||
    runsBetween(mark, attempt, entries).some(({ unfinished }) => unfinished)
  );
}

/** Nothing that could be a fix has changed. */
function learnRerun(
  cause: Cause,
  incomplete: boolean,
  lesson: Lesson,
  { memory, explain }: Context,
): MemoryRecord | undefined {
  const scar = memory.get<Scar>(keys.scar(cause.fp));
  // What a note asks for is just what borg cannot see.
  if (scar?.note && !hasAdvice(scar))
    return memory.update<Scar>(keys.scar(cause.fp), (old) => old && withSuccess(old, lesson.passed, lesson.failed.ms));
  explain(`no fix was seen for "${cause.line}"${incomplete ? ", and not all changes are known" : ""}`);
  if (incomplete || cause.steady) return undefined;
  return memory.update<Flake>(keys.flake(cause.fp), (old) => learnFlake(old, cause, lesson));
}

function learnClass(
  scar: Scar,
  cause: Cause,
  retries: number,
  lesson: Lesson,
  { memory }: Context,
): ClassLead | undefined {
  const { fix_cmd, change, rewrite } = fixOf(scar);
  if (!fix_cmd || !change || rewrite || retries >= LEAD_WITHIN_RUNS || !LEAD_CLASSES.includes(cause.class))
    return undefined;
  return memory.update<ClassLead>(keys.lead(lesson.failed.job.shape, cause.class), (old) =>
    learnLead(old, cause, fix_cmd, change, lesson),
  );
}

/** Stores what an error's episode teaches. Undefined if, after all, it does not show that the error is gone. */
export function recordEpisode(
  cause: Cause,
  episode: Episode,
  mark: FailedRun,
  between: Between,
  now: Observed,
  context: Context,
): { records: MemoryRecord[]; closed: Closure[] } | undefined {
  const { memory, shared, workspace, explain } = context;
  const lesson = { repo: workspace.repo, failed: mark.attempt, passed: now.attempt };
  const teaches = lessonOf(cause, episode, mark, now, between.edits !== null);
  if (teaches === "not gone") {
    explain(`"${cause.line}" stays open: nothing shows that it is more than hidden`);
    return undefined;
  }
  if (teaches === "nothing") return { records: [], closed: [] };

  let records: (MemoryRecord | undefined)[];
  let fix = NO_FIX;
  if (teaches === "rerun") records = [learnRerun(cause, isIncomplete(mark, between, now), lesson, context)];
  else {
    const known: Episode = memory.get(keys.flake(cause.fp))?.successes ? { ...episode, flaky: true } : episode;
    const scar = memory.update<Scar>(keys.scar(cause.fp), (old) =>
      withEpisode(old ?? shared.scar(cause), cause, known, lesson),
    );
    const advice = scar && adviceOf(scar).find(({ ms }) => ms === episode.ms);
    const retries = between.entries.filter(
      ({ shape, ms }) => shape === mark.attempt.job.shape && ms > mark.attempt.ms,
    ).length;
    if (scar) explain(() => whyAdvised(scar));
    if (advice) fix = summaryOf(advice);
    records = [
      scar,
      scar && advice?.ended === "passed" ? learnClass(scar, cause, retries, lesson, context) : undefined,
    ];
  }
  const { fix_cmd, fix_edits, fix_steps } = fix;
  const flaky = records.some((record) => record?.kind === "flake");
  return {
    records: records.flatMap((record) => record ?? []),
    closed: [{ fp: cause.fp, opened: mark.attempt.ms, fix_cmd, fix_edits, fix_steps, flaky }],
  };
}
