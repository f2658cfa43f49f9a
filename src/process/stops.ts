import { SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU } from "./child.ts";
import { Guard } from "./guard.ts";
import { restoreDefault } from "./inherited.ts";
import { libc } from "./libc.ts";
import type { Running } from "./running.ts";
import { isForegroundJob, type Signals, yieldToSignals } from "./signals.ts";
import type { Terminal } from "./terminal/terminal.ts";

/** No shell continues a job this soon. */
const NOT_STOPPED_MS = 2;

/** Stops this process, or its whole job, until it is continued. */
function stopBy(signal: number, wholeJob: boolean): void {
  const handler = restoreDefault(signal);
  if (wholeJob) libc.kill(0, signal);
  else libc.raise(signal);
  libc.sigaction(signal, handler, null);
}

/** Keeps borg and the command stopped together, and running together. */
export class Stops {
  /** The signal that has stopped the command, or 0. */
  stoppedBy = 0;
  /** borg has had a SIGCONT that the command has not. */
  continued = false;
  private guard: Guard | undefined;

  constructor(
    private readonly command: Running,
    private readonly signals: Signals,
    private readonly terminal: Terminal | undefined,
  ) {}

  /** Short commands are spared the cost. */
  watch(): void {
    process.on("SIGCONT", () => {
      this.continued = true;
      this.signals.stopAsked = false;
    });
    this.guard = Guard.start(this.command, true);
  }

  release(): void {
    this.guard?.dismiss();
    this.guard = undefined;
  }

  /** Whether the shell should see a stopped job. */
  get isDue(): boolean {
    if (this.wantsTerminal) return !this.terminal?.real.isOurs;
    // Someone who stops the command by its pid will continue it by its pid, and borg would sleep on.
    return this.stoppedBy !== SIGSTOP || this.signals.stopAsked || isForegroundJob();
  }

  /** The command has read, or set modes, in the background of its own terminal. */
  get wantsTerminal(): boolean {
    return !!this.terminal && (this.stoppedBy === SIGTTIN || this.stoppedBy === SIGTTOU);
  }

  /** Stops borg as the command has stopped, and returns once both run again. */
  async follow(): Promise<void> {
    const { signals, terminal, stoppedBy } = this;
    terminal?.release();
    // This stop is not one for the guard to pass on.
    this.release();
    this.guard = Guard.start(this.command, false);
    // A script around borg stops at once, so the shell may have continued the job already.
    await yieldToSignals();
    const before = performance.now();
    // An editor that suspends itself stops its whole group, which bare would hold the script that started borg too.
    if (!this.continued) stopBy(stoppedBy, !!terminal && !signals.stopAsked && stoppedBy !== SIGSTOP);
    const hasSlept = performance.now() - before > NOT_STOPPED_MS;
    signals.stopAsked = false;
    // `kill %1` sends TERM before CONT.
    await yieldToSignals();
    // The kernel does not stop a job whose shell is gone.
    const isOrphan = this.wantsTerminal && !hasSlept && !this.continued && !terminal?.real.isOurs;
    if (isOrphan && stoppedBy === SIGTTIN) terminal?.endInput();
    terminal?.reclaim();
    this.resume(isOrphan);
  }

  resume(seizesTerminal = false): void {
    this.release();
    this.command.resume(seizesTerminal || !!this.terminal?.real.isOurs);
    this.guard = Guard.start(this.command, true);
    this.stoppedBy = 0;
    this.continued = false;
  }
}

/** With the command gone, Ctrl-Z is borg's to obey. */
export function stopIfAsked(signals: Signals): void {
  if (signals.stopAsked) stopBy(SIGTSTP, false);
  signals.stopAsked = false;
}
