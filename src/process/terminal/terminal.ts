import type { Command } from "../child.ts";
import { LINUX, libc } from "../libc.ts";
import { Screen } from "../screen.ts";
import type { Wiring } from "../spawn.ts";
import { loadTerminalCalls } from "./calls.ts";
import { Keyboard } from "./keyboard.ts";
import { Mirror } from "./mirror.ts";
import { Modes } from "./modes.ts";
import { Pty } from "./pty.ts";
import { RealTerminal } from "./real-terminal.ts";
import { Session, startLeader } from "./session.ts";
import { Transcript } from "./transcript.ts";

/**
 * The command's only terminal: a pseudo-terminal that is its stdin, its output and its /dev/tty, in a session of its
 * own. So modes, questions and job control are the kernel's business, as they are bare. borg stays in the shell's
 * job, and carries output one way and keys the other.
 */
export class Terminal {
  readonly screen = new Screen();
  /** A shell in the command has run jobs of its own, so a person has been working in it. */
  hasHostedJobs = false;
  private readonly transcript = new Transcript();
  private readonly mirror: Mirror;
  private readonly keyboard: Keyboard;
  private session: Session | undefined;
  private isAttached = true;

  private constructor(
    readonly real: RealTerminal,
    readonly pty: Pty,
    modes: Modes,
  ) {
    pty.watchModesOf(real.fd);
    this.mirror = new Mirror(real, pty, modes);
    this.keyboard = new Keyboard(real, pty, this.mirror, libc.isatty(0) + libc.isatty(1) === 2);
  }

  static open(fd: number): Terminal | undefined {
    loadTerminalCalls();
    const modes = Modes.of(fd);
    const pty = modes && Pty.open();
    return modes && pty && new Terminal(new RealTerminal(fd), pty, modes);
  }

  start(command: Command, wiring: Wiring): Session | { errno: number } {
    const leader = startLeader({ command, wiring, slave: this.pty.slave, inForeground: this.real.isOurs });
    if ("errno" in leader.spawned) {
      leader.end();
      return leader.spawned;
    }
    this.session = new Session(leader.spawned.pid, leader, this.pty.master);
    return this.session;
  }

  /** What to wait for, besides output: a change of modes, and a first key. */
  get watched(): number[] {
    if (!this.isAttached) return [];
    return this.keyboard.waitingSince || !this.real.isOurs
      ? [this.pty.changes]
      : [this.pty.changes, this.real.pollable];
  }

  /** How soon `tend` is due without an event. Nothing tells that the command has begun to wait for a key. */
  get patienceMs(): number {
    const { waitingSince } = this.keyboard;
    if (waitingSince) return Math.min(50, 1 + (performance.now() - waitingSince) / 8);
    // macOS does not tell of a change of modes either.
    return LINUX ? Number.POSITIVE_INFINITY : 10;
  }

  /** The command has yet to put the terminal back in order. */
  get isFullScreen(): boolean {
    return !this.mirror.modes.readsLines;
  }

  /** What ends a line on the real terminal just now. */
  get newline(): string {
    return Modes.of(this.real.fd)?.addsReturns ? "\n" : "\r\n";
  }

  /** The command's output as it wrote it, or undefined at its end. The real terminal is ready for it by then. */
  read(): string | undefined {
    const output = this.pty.read();
    this.followModes();
    if (!output) return output;
    return this.keyboard.withoutEcho(this.mirror.modes.addsReturns ? output.replaceAll("\r\n", "\n") : output);
  }

  /** The part of some output that may be about the command's own work. */
  observed(output: string): string {
    return this.transcript.keep(output, this.isFullScreen);
  }

  async tend(): Promise<void> {
    if (!this.isAttached || !this.session) return;
    this.pty.acknowledgeChanges();
    this.followModes();
    await this.keyboard.tend(this.session.pid);
  }

  followSize(): boolean {
    return this.isAttached && this.mirror.followSize();
  }

  /** Ctrl-C and Ctrl-Z discard what was typed before them. */
  discardKeys(): void {
    if (this.isAttached) this.keyboard.takeUnread();
  }

  /** Gives the real terminal back to the shell, because the command has stopped or ended. */
  release(): void {
    if (!this.isAttached) return;
    this.mirror.release();
    this.mirror.followSize();
    if (this.real.isOurs) this.real.takeBack(this.keyboard.takeUnread());
  }

  /** The shell has continued the job. */
  reclaim(): void {
    if (this.isAttached && this.real.isOurs) this.mirror.adopt();
    this.followSize();
  }

  /** No shell will ever give this job the terminal, and its reads must not wait for that. */
  endInput(): void {
    if (this.isAttached) this.pty.type(this.mirror.modes.endOfFile);
  }

  /** From here on there is only output, from what outlives the command. */
  detach(): void {
    this.isAttached = false;
    this.pty.detach();
  }

  followModes(): void {
    if (!this.isAttached || !this.session) return;
    const hostsJobs = this.session.foreground !== this.session.group;
    this.hasHostedJobs ||= hostsJobs;
    this.mirror.follow(hostsJobs);
  }
}
