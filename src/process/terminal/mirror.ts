import { ioctl } from "../libc.ts";
import { TIOCGWINSZ, TIOCSWINSZ } from "./calls.ts";
import { Modes } from "./modes.ts";
import type { Pty } from "./pty.ts";
import type { RealTerminal } from "./real-terminal.ts";

function sizeOf(fd: number): bigint {
  const size = new BigUint64Array(1);
  ioctl(fd, TIOCGWINSZ, size);
  return size[0] ?? 0n;
}

/**
 * Has the real terminal edit and echo as the command's would. The command sets and reads modes on its own terminal
 * alone, and they reach the real one before any later output does, so no prompt is ever shown in the wrong modes.
 * Until the command changes them, the real terminal is not touched.
 */
export class Mirror {
  /** The command has set modes of its own at some time. */
  wasSet = false;
  /**
   * The command's terminal does the editing and echoing, and the real one none. That is so under a shell with jobs
   * of its own, whose Ctrl-C is not for borg's job, and where single keys are echoed.
   */
  passesKeys = false;
  private hostsJobs = false;
  /** The real terminal's modes as they were left for the command, and as they were last seen. */
  private expected: Modes;
  private seen: Modes;
  private wasOurs: boolean;
  private size = 0n;

  constructor(
    private readonly real: RealTerminal,
    private readonly pty: Pty,
    /** The command's. */
    public modes: Modes,
  ) {
    this.expected = this.seen = modes;
    this.wasOurs = real.isOurs;
    this.copyIn(modes);
    this.followSize();
  }

  /** Another program has set the real terminal's modes for itself, as `less` does in `make | less`. */
  get isBorrowed(): boolean {
    return !this.expected.equals(this.seen);
  }

  /** The shell has handed the terminal back, in modes of its choice. */
  adopt(): void {
    this.expected = Modes.of(this.real.fd) ?? this.expected;
    this.copyIn(this.expected);
  }

  follow(hostsJobs: boolean): void {
    const wasOurs = this.wasOurs;
    this.wasOurs = this.real.isOurs;
    if (!this.wasOurs) return;
    if (this.pty.wasFlushed && !this.passesKeys) this.real.discardKeys();
    this.pty.wasFlushed = false;
    const real = Modes.of(this.real.fd) ?? this.seen;
    const modes = Modes.of(this.pty.own) ?? this.modes;
    if (!modes.equals(this.modes) || hostsJobs !== this.hostsJobs) {
      this.modes = modes;
      this.hostsJobs = hostsJobs;
      this.wasSet = true;
      this.passesKeys = hostsJobs || (!modes.readsLines && modes.echoes);
      this.copyOut(this.passesKeys ? modes.passingKeys(!hostsJobs) : modes);
    } else if (!wasOurs) this.adopt();
    // Or the command would later restore the modes of a pager that has long quit.
    else if (!this.passesKeys && !real.equals(this.seen)) this.copyIn(real);
  }

  /** Leaves the real terminal as the command has left its own. */
  release(): void {
    this.follow(false);
    if (this.passesKeys && this.real.isOurs) this.copyOut(this.modes);
    this.passesKeys = false;
  }

  /** True if the window has changed, of which the kernel then tells the command. `stty cols` goes the other way. */
  followSize(): boolean {
    const real = sizeOf(this.real.fd);
    const isResized = real !== this.size;
    const size = isResized ? real : sizeOf(this.pty.master);
    if (size !== this.size) ioctl(isResized ? this.pty.master : this.real.fd, TIOCSWINSZ, BigUint64Array.of(size));
    this.size = size;
    return isResized;
  }

  private copyIn(real: Modes): void {
    this.seen = real;
    real.applyTo(this.pty.own);
    this.modes = Modes.of(this.pty.own) ?? this.modes;
    this.hostsJobs = this.passesKeys = false;
  }

  private copyOut(modes: Modes): void {
    modes.applyTo(this.real.fd);
    this.expected = this.seen = Modes.of(this.real.fd) ?? modes;
  }
}
