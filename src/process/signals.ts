import { INTERRUPTS, SIGHUP, SIGINT, SIGTERM, SIGTSTP } from "./child.ts";
import { isIgnored } from "./inherited.ts";
import { LINUX, libc, O_NONBLOCK, open } from "./libc.ts";
import type { Running } from "./running.ts";
import { SignalProbe } from "./signal-probe.ts";
import type { Terminal } from "./terminal/terminal.ts";

const SIGQUIT = 3;
const SIGALRM = 14;
const SIGWINCH = 28;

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
  LINUX ? ["SIGPROF", 27] : ["SIGINFO", 29],
];
const FROM_KEYBOARD = [SIGINT, SIGQUIT, SIGTSTP];

export function isForegroundJob(): boolean {
  const terminal = open("/dev/tty", O_NONBLOCK);
  if (terminal < 0) return false;
  const foreground = libc.tcgetpgrp(terminal) === libc.getpgrp();
  libc.close(terminal);
  return foreground;
}

/** Lets JavaScript's signal handlers run. */
export function yieldToSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Makes signals to borg act on the command, once each. The handlers run only when the relay loop yields. */
export class Signals {
  interrupted = false;
  /** A SIGTSTP has come, and nothing has stopped since. */
  stopAsked = false;
  private command: Running | undefined;
  private probe: SignalProbe | undefined;
  private readonly ignored: typeof FORWARDED = [];

  /** Listens from before the command starts, so that no signal can kill borg and orphan it. */
  constructor(private readonly terminal: Terminal | undefined) {
    for (const entry of FORWARDED) {
      // A handler would undo `nohup`: only ignored signals stay ignored in the child.
      if (isIgnored(entry[1])) this.ignored.push(entry);
      else this.listen(entry, INTERRUPTS.includes(entry[1]));
    }
    // Having a handler is enough: it ends the relay's `poll`.
    process.on("SIGCHLD", () => {});
    process.on("SIGWINCH", () => {
      const isWindows = terminal ? terminal.followSize() : isForegroundJob();
      // Some servers take it as an order.
      if (!isWindows && this.command && !isForegroundJob()) libc.kill(this.command.pid, SIGWINCH);
    });
  }

  adopt(command: Running): void {
    this.command = command;
  }

  /** Starts the probe, and listens for the rarer signals. Short commands are spared the cost. */
  watch(): void {
    // The command may have set a handler for what it inherited as ignored.
    for (const entry of [...FORWARDED_LATER, ...this.ignored]) this.listen(entry, false);
    this.probe = SignalProbe.start();
  }

  /** The command is gone, and its pid may soon be another's. */
  release(): void {
    this.command = undefined;
    this.stopAsked = false;
    this.probe?.dismiss();
    this.probe = undefined;
  }

  private listen([name, signal]: [NodeJS.Signals, number], interrupts: boolean): void {
    process.on(name, () => {
      this.interrupted ||= interrupts;
      this.stopAsked ||= signal === SIGTSTP;
      if (this.command) this.forward(signal, this.command);
    });
  }

  private forward(signal: number, { pid, group, foreground }: Running): void {
    const mayBeTyped = FROM_KEYBOARD.includes(signal) && isForegroundJob();
    if (!this.wentToWholeJob(signal, mayBeTyped)) libc.kill(pid, signal);
    // A command that shares borg's group has had it already.
    else if (group) {
      if (mayBeTyped) this.terminal?.discardKeys();
      libc.kill(-((mayBeTyped && foreground) || group), signal);
    }
  }

  private wentToWholeJob(signal: number, mayBeTyped: boolean): boolean {
    // The probe cannot tell of these two. In a script, Ctrl-Z may have cost the job its terminal by now.
    if (signal === SIGQUIT || signal === SIGTSTP) return mayBeTyped || !!this.terminal;
    if (!this.probe) return mayBeTyped || !!this.terminal;
    const { probe } = this;
    this.probe = SignalProbe.start();
    return probe.dismiss() === signal;
  }
}
