import { learnHarmless } from "../../learning/advice/lessons.ts";
import { whyNotRetried, whyOnlyHidden, whyUnproven } from "../../learning/episodes/ending.ts";
import { episodeOf } from "../../learning/episodes/episode.ts";
import {
  type FailedRun,
  keepFailedRuns,
  latestAttempt,
  markOf,
  type OpenError,
  type OpenFailure,
} from "../../learning/episodes/open-failure.ts";
import { type Retried, retryOf, rewritesBetween } from "../../learning/episodes/retry.ts";
import type { Closure } from "../../learning/journal.ts";
import { type Flake, keys, type MemoryRecord } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
import { stillPrinted } from "../../reading/read.ts";
import type { Context } from "../context.ts";
import { betweenFor } from "./between.ts";
import { learnInvocation } from "./protocols.ts";
import { recordEpisode } from "./record-episode.ts";
import type { Recent, Retries } from "./retries.ts";

export interface Learned {
  records: MemoryRecord[];
  closed: Closure[];
}

/** An error that this run would have shown, were it still there. */
interface Tested {
  error: OpenError;
  mark: FailedRun;
  retried: Retried;
}

/** How this run bears on one open error, or why it does not. */
function testOf(error: OpenError, failure: OpenFailure, recent: Recent | undefined, now: Observed): Tested | string {
  const { cause } = error;
  const mark = markOf(failure, error);
  const { job } = now.attempt;
  const unproven = job.shape === failure.shape ? whyUnproven(mark, now, cause) : "";
  const isSameJob = unproven === undefined;
  const failed = latestAttempt(failure, cause.fp) ?? mark.attempt;
  const found = cause.kind === "error" && (isSameJob || recent) && retryOf(cause, failed, now.attempt, now.env.root);
  // Only what comes next may be taken for a replacement that the error does not point to.
  const isLate = found && !isSameJob && !recent?.isLast && found.parts.some((part) => !part.named);
  const nearest = found && !isLate && !whyNotRetried(found, failed, mark, now) ? found : undefined;
  if (!isSameJob && !nearest) return unproven;
  const retried = nearest ?? { parts: rewritesBetween(mark.attempt.job, failed.job, job), isGuess: false };
  // With the word that it names gone from the command, an error has nowhere to hide.
  const hidden = nearest && !nearest.isGuess ? undefined : whyOnlyHidden(cause, mark, now);
  return hidden ?? { error, mark, retried };
}

function endEpisodesOf(failure: OpenFailure, recent: Recent[], now: Observed, context: Context): Learned {
  const { open, explain, patterns } = context;
  const shown = now.finding?.causes.map(({ fp }) => fp) ?? [];
  const tested = failure.errors.flatMap((error) => {
    const latest = recent.findLast(({ shape, fps }) => shape === failure.shape && fps?.includes(error.cause.fp));
    const test = shown.includes(error.cause.fp) ? "" : testOf(error, failure, latest, now);
    if (test && typeof test === "string") explain(`"${error.cause.line}" stays open: ${test}`);
    return typeof test === "string" ? [] : test;
  });
  const causes = tested.map(({ error }) => error.cause);
  const printed = stillPrinted(causes, causes.length > 0 ? now.run.output() : "", { patterns, mask: now.env.mask });
  const between = betweenFor(failure, now, context);
  const learned: Learned = { records: [], closed: [] };

  const ended = tested.filter(({ error: { cause }, mark, retried }) => {
    if (printed.has(cause.fp)) {
      if (now.outcome !== "pass") return false;
      explain(`"${cause.line}" was not the cause: the passing run prints it too`);
      const lesson = { repo: context.workspace.repo, failed: mark.attempt, passed: now.attempt };
      context.memory.update<Flake>(keys.flake(cause.fp), (old) => learnHarmless(old, cause, lesson));
      return true;
    }
    const others = causes.flatMap(({ file }) => (file && file !== cause.file ? file : []));
    const episode = episodeOf(cause, others, mark, now, between(mark), retried.parts);
    const isLesser = !failure.marks.some(({ fps }) => fps[0] === cause.fp);
    const lesson = recordEpisode(
      cause,
      episode,
      { isGuess: retried.isGuess, isLesser },
      mark,
      between(mark),
      now,
      context,
    );
    learned.records.push(...(lesson?.records ?? []));
    learned.closed.push(...(lesson?.closed ?? []));
    // The failed command may yet be made to work, which would be the better fix.
    return lesson && !retried.isGuess;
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
export function endEpisodes(now: Observed, retries: Retries, context: Context): Learned {
  const { job, place } = now.attempt;
  const retried = retries.get(now) ?? [];
  const isTelling = (now.outcome !== "unknown" || now.clean) && context.open.any();
  // A failure that found no package is ended by a run in any.
  const jobs = [
    ...(isTelling
      ? [
          { shape: job.shape, place },
          { shape: job.shape, place: null },
        ]
      : []),
    ...retried,
  ];
  const failures = [
    ...new Map(jobs.map(({ shape, place = null }) => [JSON.stringify([shape, place]), { shape, place }])).values(),
  ].flatMap(({ shape, place }) => context.open.get(shape, place) ?? []);
  if (now.outcome === "pass" && !failures.some(({ shape }) => shape === job.shape))
    context.explain(`no failure of \`${job.shape}\` is open here`);
  const learned = failures.map((failure) => endEpisodesOf(failure, retried, now, context));
  return { records: learned.flatMap(({ records }) => records), closed: learned.flatMap(({ closed }) => closed) };
}
