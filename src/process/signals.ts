import { type Ending, INTERRUPTS, SIGHUP, SIGINT, SIGTERM } from "./child.ts";
import { LINUX, libc, O_NONBLOCK, open } from "./libc.ts";
import { SignalProbe } from "./signal-probe.ts";
import { isIgnored, restoreDefault } from "./spawn.ts";

const SIGQUIT = 3;
const SIGALRM = 14;
const SIGTSTP = LINUX ? 20 : 18;
const SIGSTOP = LINUX ? 19 : 17;
const SIGCONT = LINUX ? 18 : 19;
const RLIMIT_CORE = 4;

const FORWARDED: [NodeJS.Signals, number][] = [
  ["SIGHUP", SIGHUP],
  ["SIGINT", SIGINT],
  ["SIGQUIT", SIGQUIT],
  ["SIGALRM", SIGALRM],
  ["SIGTERM", SIGTERM],
  ["SIGTSTP", SIGTSTP],
  ["SIGUSR1", LINUX ? 10 : 30],
  ["SIGUSR2", LINUX ? 12 : 31],
];
const FORWARDED_LATER: [NodeJS.Signals, number][] = [
  ["SIGABRT", 6],
  ["SIGXCPU", 24],
  ["SIGVTALRM", 26],
];
/** QUIT, ILL, TRAP, ABRT, EMT, FPE, BUS, SEGV and SYS. */
const REPORTED_ON_MACOS = [3, 4, 5, 6, 7, 8, 10, 11, 12];
const FROM_KEYBOARD = [SIGINT, SIGQUIT, SIGTSTP];

function isForegroundJob(): boolean {
  const terminal = open("/dev/tty", O_NONBLOCK);
  if (terminal < 0) return false;
  const foreground = libc.tcgetpgrp(terminal) === libc.getpgrp();
  libc.close(terminal);
  return foreground;
}

/** Makes signals to borg act on the command, once each. The handlers run only when the relay loop yields. */
export class Signals {
  interrupted = false;
  private child = 0;
  private probe: SignalProbe | undefined;
  private watched = false;
  private stopAsked = false;

  /** Listens from before the command starts, so that no signal can kill borg and orphan it. */
  constructor() {
    this.listen(FORWARDED);
    // Having a handler is enough for these two: they end the relay's `poll`.
    process.on("SIGCHLD", () => {});
    process.on("SIGWINCH", () => {});
  }

  adopt(child: number): void {
    this.child = child;
  }

  /** Starts the probe, and listens for the rarer signals. Short commands are spared the cost. */
  watch(): void {
    if (this.watched) return;
    this.watched = true;
    this.listen(FORWARDED_LATER);
    this.probe = SignalProbe.start(this.child);
  }

  /** The command is gone, and its pid may soon be another's. */
  release(): void {
    this.child = 0;
    this.stopAsked = false;
    this.probe?.dismiss();
    this.probe = undefined;
  }

  /** Stops borg because the command stopped, so that the shell sees a stopped job. True once both run again. */
  followStop(signal: number): boolean {
    // Someone who stops the command by its pid will continue it by its pid, and borg would sleep on.
    if (signal === SIGSTOP && !this.stopAsked && !isForegroundJob()) return false;
    this.stopAsked = false;
    const handler = restoreDefault(signal);
    libc.raise(signal);
    libc.sigaction(signal, handler, null);
    if (this.child) libc.kill(this.child, SIGCONT);
    return true;
  }

  /** With the command gone, Ctrl-Z is borg's to obey. */
  stopIfAsked(): void {
    if (this.stopAsked) this.followStop(SIGTSTP);
  }

  private listen(signals: typeof FORWARDED): void {
    for (const [name, signal] of signals) {
      // A handler would undo `nohup`: only ignored signals stay ignored in the child.
      if (!isIgnored(signal)) process.on(name, () => this.forward(signal));
    }
  }

  private forward(signal: number): void {
    this.interrupted ||= INTERRUPTS.includes(signal);
    this.stopAsked ||= signal === SIGTSTP;
    if (this.child && !this.reachedCommand(signal)) libc.kill(this.child, signal);
  }

  private reachedCommand(signal: number): boolean {
    if (!this.probe || signal === SIGQUIT || signal === SIGTSTP) {
      // The terminal sends these to the whole foreground job.
      return FROM_KEYBOARD.includes(signal) && isForegroundJob();
    }
    const seen = this.probe.dismiss();
    this.probe = SignalProbe.start(this.child);
    return seen === signal;
  }
}

/** Skips Bun's own exit, which would put back terminal modes that the command changed on purpose. */
export function exitAs({ status, signal }: Pick<Ending, "status" | "signal">): never {
  // macOS would write a crash report for borg.
  if (signal !== null && (LINUX || !REPORTED_ON_MACOS.includes(signal))) {
    // The command's core dump must not be overwritten by borg's. Linux takes 1 as "none", for piped dumps too.
    libc.setrlimit(RLIMIT_CORE, LINUX ? BigUint64Array.of(1n, 1n) : new BigUint64Array(2));
    restoreDefault(signal);
    libc.raise(signal);
  }
  return libc._exit(status) as never;
}
