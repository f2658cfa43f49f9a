import type { DiskContext } from "../../app/disk-context.ts";
import { ingest, readingOf } from "../../app/ingest/ingest.ts";
import { serviceEntries } from "../../app/ingest/services.ts";
import { maskFor, placed } from "../../app/placed.ts";
import { recall, situationOf } from "../../app/recall.ts";
import { isKnownTool, type Job } from "../../command/job.ts";
import { roundFails } from "../../learning/episodes/outcome.ts";
import {
  hasStarted,
  IDLE_MS,
  isUnknownWork,
  isWatcher,
  keepsRunning,
  ON_START_MS,
  type Running,
  resultOfClean,
  STAYS_UP_MS,
} from "../../learning/episodes/rounds.ts";
import type { Hint } from "../../learning/recall/hint.ts";
import type { Round, Run } from "../../learning/run.ts";
import type { Ending } from "../../process/child.ts";
import type { Finding, Patterns } from "../../reading/finding.ts";
import { read } from "../../reading/read.ts";
import { progressOf } from "../../reading/structure/progress.ts";
import type { LiveOutput } from "./live-output.ts";
import type { Speaker } from "./speaker.ts";

/** Reading may take one part in so many of the time. */
const READING_SHARE = 20;
/** A server that logs one error for ever must not fill the journal. */
const MOST_REPEATS = 20;

/** What the watcher needs of the command that it watches. */
export interface Watched {
  job: Job;
  /** The run so far, with no result. */
  run: Run;
  output: LiveOutput;
  speaker: Speaker;
  /** Making it may start git, so it is asked for only when there is an error or an open failure. */
  context(): DiskContext;
  patterns: Patterns;
  /** Whether a failure is open in the worktree, and whether one was when the command started. */
  isAnyOpen(): boolean;
  wasOpen: boolean;
}

/** Recalls and learns from a command while it runs. docs/learning.md has the rules. */
export class Watcher {
  private readonly running: Running;
  private readAfterMs = 0;
  private startCheckMs = STAYS_UP_MS;
  private isService = false;
  private sawFailure = false;
  private latest: { errors: string; repeats: number } | undefined;

  constructor(private readonly watched: Watched) {
    this.running = { job: watched.job, ready: false, watches: false };
  }

  tick(): void {
    const { output } = this.watched;
    output.tick();
    if (output.upMs >= this.readAfterMs && output.isDue()) this.readRound();
    this.announce();
    if (output.upMs < this.startCheckMs) return;
    // An error that took longer to show takes longer to rule out.
    this.startCheckMs = output.upMs > 2 * ON_START_MS ? Number.POSITIVE_INFINITY : 2 * output.upMs;
    this.checkStart(false);
  }

  /** What is left to judge of a command that has ended. */
  finish({ status }: Ending, interrupted: boolean): Pick<Run, "interrupted" | "output"> {
    const { output, speaker } = this.watched;
    if (this.isService) this.watched.context().running.remove(`${process.pid}`);
    const rest = output.unjudged();
    // However it is told to quit, a server's or a watcher's status is about that.
    const waited = isWatcher(this.running) || (this.running.ready && keepsRunning(this.running));
    const hasQuit = !!this.latest && (status === 0 ? waited : !this.failureIn(rest));
    if (!interrupted && !hasQuit) {
      if (status === 0) speaker.forgetHints();
      return { interrupted, output: this.latest && status !== 0 ? () => rest : output.whole };
    }
    if (interrupted && output.upMs >= STAYS_UP_MS) this.checkStart(true);
    // Being stopped makes errors of its own, so nothing is learned from these.
    const finding = this.failureIn(rest);
    if (finding) this.recall(finding, rest);
    return { interrupted: true, output: () => rest };
  }

  private readRound(): void {
    const { output, job, run } = this.watched;
    const began = performance.now();
    const text = output.unjudged();
    const progress = progressOf(text);
    const finding = this.failureIn(text);
    this.readAfterMs = output.upMs + READING_SHARE * (performance.now() - began);
    this.running.ready ||= progress.ready;
    this.running.watches ||= progress.watches;
    this.sawFailure ||= !!finding;

    const isIdle = output.quietMs >= IDLE_MS;
    const hasRounds =
      run.jobs.length === 1 && (!!this.latest || keepsRunning(this.running) || (isUnknownWork(job) && isIdle));
    if (finding && hasRounds) this.judge("failed", text, finding);
    // A tool that is about to end gets its hint there, where it is not buried.
    else if (finding && (isIdle || isUnknownWork(job) || keepsRunning(this.running))) this.recall(finding, text);
    else if (hasRounds && (this.latest || isWatcher(this.running))) {
      const result = resultOfClean(this.running, progress, output.quietMs);
      if (result) this.judge(result, text);
    }
  }

  private failureIn(text: string): Finding | undefined {
    const { job, run, context } = this.watched;
    if (read(text, { patterns: this.watched.patterns }).causes.length === 0) return undefined;
    const reading = readingOf({ ...run, output: () => text }, maskFor(run, context()), context());
    return roundFails(job, text, reading) ? reading.finding() : undefined;
  }

  /** Gives a scar's hint, and writes nothing. */
  private recall(finding: Finding, text: string): void {
    const { job, run, context, speaker } = this.watched;
    const ran = placed(job, run, context());
    const hint = ran && recall(situationOf(finding, context(), ran), context()).hint;
    if (hint?.kind === "scar") speaker.hint(hint, text);
  }

  private judge(result: Round["result"], text: string, finding?: Finding): void {
    const { output, speaker } = this.watched;
    const errors = finding?.causes.map(({ fp }) => fp).join() ?? "";
    const repeats = this.latest?.errors === errors ? this.latest.repeats + 1 : 0;
    const start = output.roundStart;
    this.latest = { errors, repeats };
    output.markJudged();
    if (result === "succeeded" && isWatcher(this.running)) speaker.forgetHints();
    if (repeats < MOST_REPEATS && (finding || this.hasOpenErrors())) this.ingest(result, start, () => text);
  }

  /** A server that failed on start, and now stays up, has been fixed. */
  private checkStart(stopped: boolean): void {
    const { run, output } = this.watched;
    const isUp = hasStarted(this.running, stopped) && (this.running.ready || !this.sawFailure);
    if (isUp && run.jobs.length === 1 && this.hasOpenErrors(run.start)) this.ingest("started", run.start, output.whole);
  }

  private hasOpenErrors(before = Date.now()): boolean {
    const { job, run, context, isAnyOpen } = this.watched;
    const attempt = isAnyOpen() && placed(job, run, context())?.attempt;
    if (!attempt) return false;
    const failures = [attempt.place, null].flatMap((place) => context().open.get(attempt.job.shape, place) ?? []);
    return failures.some(({ errors }) => errors.some(({ since }) => since < before));
  }

  private ingest(result: Round["result"], start: number, text: () => string): void {
    const { run, output, context, speaker } = this.watched;
    const round = { result, upMs: Math.round(output.upMs), repeats: isWatcher(this.running) };
    // A lead for a whole class or tool is too weak to interrupt with.
    const tell = (hint: Hint): boolean => "error" in hint && speaker.hint(hint, text());
    const changedBefore = start === run.start ? (run.changedBefore ?? {}) : {};
    const learned = ingest({ ...run, start, end: Date.now(), output: text, round, changedBefore }, context(), tell);
    if (result !== "failed" && learned.length > 0) speaker.forgetHints();
    speaker.learned(learned, text);
  }

  /** A service may be the cure of a failure in another terminal. */
  private announce(): void {
    const { job, run, context, wasOpen } = this.watched;
    if (this.isService || !wasOpen || (isKnownTool(job) && !keepsRunning(this.running))) return;
    this.isService = true;
    const entries = serviceEntries({ ...run, jobs: [job] }, context());
    context().running.put(`${process.pid}`, { pid: process.pid, entries });
  }
}
