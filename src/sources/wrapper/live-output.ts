import { IDLE_MS } from "../../learning/episodes/rounds.ts";
import type { Capture } from "../../reading/clean/capture.ts";

/** Output that has paused this long is whole enough to read. */
const SETTLED_MS = 300;
/** A longer gap between two ticks was spent stopped or asleep. */
const LONGEST_TICK_MS = 1000;
const MOST_READ = 32 * 1024;

export interface Captures {
  stdout: Capture;
  stderr: Capture;
}

/** A running command's output, and when it came. Times are those that the command has spent running. */
export class LiveOutput {
  upMs = performance.now();
  /** When the latest output began, by the clock. What was changed before then is not the command's own work. */
  roundStart: number;
  private tickedAt = performance.now();
  private size = 0;
  private changedMs = this.upMs;
  private unreadSinceMs: number | undefined;
  private wasReadIdle = false;
  private judged = { stdout: 0, stderr: 0 };

  constructor(
    private readonly captures: Captures,
    start: number,
    readonly whole: () => string,
  ) {
    this.roundStart = start;
  }

  get quietMs(): number {
    return this.upMs - this.changedMs;
  }

  tick(): void {
    const now = performance.now();
    this.upMs += Math.min(now - this.tickedAt, LONGEST_TICK_MS);
    this.tickedAt = now;
    const size = this.captures.stdout.size + this.captures.stderr.size;
    if (size === this.size) return;
    const isAfterPause = this.quietMs >= SETTLED_MS || this.size === this.judged.stdout + this.judged.stderr;
    if (this.size > 0 && isAfterPause) this.roundStart = Date.now();
    this.size = size;
    this.changedMs = this.upMs;
    this.unreadSinceMs ??= this.upMs;
    this.wasReadIdle = false;
  }

  /** Whether to read now: at a pause, again when that has lasted, and now and then if there is none. */
  isDue(): boolean {
    const isIdle = this.quietMs >= IDLE_MS;
    const isDue =
      this.unreadSinceMs === undefined
        ? isIdle && !this.wasReadIdle && this.size > this.judged.stdout + this.judged.stderr
        : this.quietMs >= SETTLED_MS || this.upMs - this.unreadSinceMs >= IDLE_MS;
    if (!isDue) return false;
    this.unreadSinceMs = undefined;
    this.wasReadIdle = isIdle;
    return true;
  }

  /** The end of what has come since the last round. */
  unjudged(): string {
    const streams = (["stdout", "stderr"] as const).map((name) =>
      this.captures[name].since(this.judged[name], MOST_READ),
    );
    return streams.filter(Boolean).join("\n");
  }

  markJudged(): void {
    this.judged = { stdout: this.captures.stdout.size, stderr: this.captures.stderr.size };
  }
}
