import type { Replaced } from "../../learning/command-parts.ts";
import { isCut, whyNoRetry, whyOnlyHidden, whyUnproven } from "../../learning/ending.ts";
import type { Closure, Entry } from "../../learning/journal.ts";
import { learnHarmless } from "../../learning/lessons.ts";
import {
  type FailedRun,
  keepFailedRuns,
  latestJob,
  markOf,
  type OpenError,
  type OpenFailure,
} from "../../learning/open-failure.ts";
import { episodeOf } from "../../learning/parts.ts";
import { type Flake, keys, type MemoryRecord } from "../../learning/records.ts";
import { replacementOf } from "../../learning/replacement.ts";
import type { Observed } from "../../learning/run.ts";
import { isAtStart } from "../../learning/subject.ts";
import { stillPrinted } from "../../reading/read.ts";
import type { Context } from "../context.ts";
import { betweenFor } from "./between.ts";
import { learnInvocation } from "./protocols.ts";
import { recordEpisode } from "./record-episode.ts";

/** Another command is taken for a failed one's replacement only if it comes this soon. */
const REPLACES_WITHIN = { runs: 3, ms: 10 * 60_000 };

export interface Learned {
  records: MemoryRecord[];
  closed: Closure[];
}

/** An error that this run would have shown, were it still there. */
interface Tested {
  error: OpenError;
  mark: FailedRun;
  isRetry: boolean;
  replaced: Replaced;
}

/** The session's latest failures, each with the errors that nothing has ended since. */
function recentFailures({ attempt }: Observed, { journal }: Context): Entry[] {
  const own = journal
    .since(attempt.tree, attempt.start - REPLACES_WITHIN.ms)
    .filter(({ session, via, ms }) => session === attempt.session && via !== "log" && ms <= attempt.start);
  // The jobs of one command line end together, and are one run.
  const runs = [...new Set(own.filter(({ role }) => role !== "look").map(({ ms }) => ms))];
  const recent = own.filter(({ ms }) => ms >= (runs.at(-REPLACES_WITHIN.runs) ?? 0));
  return recent.flatMap((entry, nth) => {
    const later = recent.slice(nth + 1);
    const ended = later.flatMap(({ closed = [] }) => closed.map(({ fp }) => fp));
    const isLatest = !later.some(({ shape }) => shape === entry.shape);
    return entry.fps && isLatest ? { ...entry, fps: entry.fps.filter((fp) => !ended.includes(fp)) } : [];
  });
}

/** How this run bears on one open error, or why it does not. */
function testOf(error: OpenError, failure: OpenFailure, isRecent: boolean, now: Observed): Tested | string {
  const { cause } = error;
  const mark = markOf(failure, error);
  const { job } = now.attempt;
  const unproven = job.shape === failure.shape ? whyUnproven(mark, now, cause) : "";
  const isRetry = unproven === undefined;
  const [next] = now.finding?.causes ?? [];
  const mayReplace =
    cause.kind === "error" && (isRetry || (isRecent && !whyNoRetry(mark, now))) && !(next && isAtStart(next));
  const failedJob = (failure.marks.at(-1)?.fps.includes(cause.fp) && latestJob(failure)) || mark.attempt.job;
  const found = mayReplace ? replacementOf(cause, failedJob, job, isRetry) : undefined;
  // That another command takes the same operands shows nothing unless it passes.
  const replaced = found?.part.because === "named" || now.outcome === "pass" ? found : undefined;
  if (!isRetry && !replaced) return unproven;
  return whyOnlyHidden(cause, mark, now) ?? { error, mark, isRetry, replaced };
}

function endEpisodesOf(failure: OpenFailure, recentErrors: string[], now: Observed, context: Context): Learned {
  const { open, explain, patterns } = context;
  const shown = now.finding?.causes.map(({ fp }) => fp) ?? [];
  const tested = failure.errors.flatMap((error) => {
    const test = shown.includes(error.cause.fp)
      ? ""
      : testOf(error, failure, recentErrors.includes(error.cause.fp), now);
    if (test && typeof test === "string") explain(`"${error.cause.line}" stays open: ${test}`);
    return typeof test === "string" ? [] : test;
  });
  const causes = tested.map(({ error }) => error.cause);
  const printed = stillPrinted(causes, causes.length > 0 ? now.run.output() : "", { patterns, mask: now.env.mask });
  const between = betweenFor(failure, now, context);
  const learned: Learned = { records: [], closed: [] };

  const ended = tested.filter(({ error: { cause }, mark, isRetry, replaced }) => {
    if (printed.has(cause.fp)) {
      if (now.outcome !== "pass") return false;
      explain(`"${cause.line}" was not the cause: the passing run prints it too`);
      const lesson = { repo: context.workspace.repo, failed: mark.attempt, passed: now.attempt };
      context.memory.update<Flake>(keys.flake(cause.fp), (old) => learnHarmless(old, cause, lesson));
      return true;
    }
    // In the part of a pass that is not seen, a lesser error may still be printed.
    if (now.outcome === "pass" && isCut(now) && mark.fps[0] !== cause.fp) return isRetry;
    const others = causes.flatMap(({ file }) => (file && file !== cause.file ? file : []));
    const episode = episodeOf(cause, others, mark, now, between(mark), replaced);
    const lesson = recordEpisode(cause, episode, mark, between(mark), now, context);
    learned.records.push(...(lesson?.records ?? []));
    learned.closed.push(...(lesson?.closed ?? []));
    // The failed command may yet be made to work, which would be the better fix.
    return lesson && replaced?.part.because !== "operands";
  });

  const isSameJob = failure.shape === now.attempt.job.shape;
  const isOver = (mark: FailedRun): boolean =>
    now.outcome !== "fail" &&
    ((isSameJob && now.outcome === "pass" && !whyUnproven(mark, now)) || ended.some((each) => each.mark === mark));
  const passed = now.outcome === "pass" && isSameJob ? failure.marks.filter(isOver) : [];
  const protocol = learnInvocation(passed, now, between, context);
  if (protocol) learned.records.push(protocol);

  const errors = failure.errors.filter((error) => !ended.some((each) => each.error === error));
  const isLeft = (mark: FailedRun): boolean => errors.some(({ since }) => since === mark.attempt.ms) || !isOver(mark);
  const rest = keepFailedRuns({ ...failure, errors }, isLeft);
  if (!rest || (!isSameJob && ended.length > 0 && errors.length === 0)) open.close(failure.shape, failure.place);
  else if (ended.length > 0 || rest.marks.length < failure.marks.length) open.put(rest);
  return learned;
}

/** Ends the episode of each open error that this run shows to be gone. */
export function endEpisodes(now: Observed, context: Context): Learned {
  const { job, place } = now.attempt;
  const isTelling = (now.outcome !== "unknown" || now.clean) && context.open.any();
  const recent = isTelling ? recentFailures(now, context) : [];
  // A failure that found no package is ended by a run in any.
  const jobs = isTelling ? [{ shape: job.shape, place }, { shape: job.shape, place: null }, ...recent] : [];
  const failures = [
    ...new Map(jobs.map(({ shape, place = null }) => [JSON.stringify([shape, place]), { shape, place }])).values(),
  ].flatMap(({ shape, place }) => context.open.get(shape, place) ?? []);
  if (now.outcome === "pass" && !failures.some(({ shape }) => shape === job.shape))
    context.explain(`no failure of \`${job.shape}\` is open here`);
  const learned = failures.map((failure) => {
    const errors = recent.flatMap(({ shape, fps = [] }) => (shape === failure.shape ? fps : []));
    return endEpisodesOf(failure, errors, now, context);
  });
  return { records: learned.flatMap(({ records }) => records), closed: learned.flatMap(({ closed }) => closed) };
}
