import {
  EAGAIN,
  errno,
  F_SETFD,
  fcntl,
  ioctl,
  LINUX,
  libc,
  O_NOCTTY,
  O_NONBLOCK,
  O_RDWR,
  open,
  POLLIN,
} from "./libc.ts";
import { Screen } from "./screen.ts";

const TIOCGWINSZ = LINUX ? 0x5413 : 0x40087468;
const TIOCSWINSZ = LINUX ? 0x5414 : 0x80087467;
const FIONREAD = LINUX ? 0x541b : 0x4004667f;
const SIGWINCH = 28;

// Positions in `struct termios`, counted in 32-bit words.
const OFLAG = LINUX ? 1 : 2;
const LFLAG = LINUX ? 3 : 6;
const OPOST = 1;
const ECHO = 8;
const ICANON = LINUX ? 0x2 : 0x100;

/** How long keys lie unread before they count as meant for the pseudo-terminal, with and without proof of a reader. */
const KEY_WAIT_MS = 30;
const UNPROVEN_KEY_WAIT_MS = 600;

function modesOf(fd: number): Uint32Array {
  const modes = new Uint32Array(32);
  libc.tcgetattr(fd, modes);
  return modes;
}

function withOutputProcessing(modes: Uint32Array, on: boolean): Uint32Array {
  return modes.with(OFLAG, ((modes[OFLAG] ?? 0) & ~OPOST) | (on ? OPOST : 0));
}

function sizeOf(fd: number): BigUint64Array {
  const size = new BigUint64Array(1);
  ioctl(fd, TIOCGWINSZ, size);
  return size;
}

function unread(fd: number): number {
  const count = new Int32Array(1);
  ioctl(fd, FIONREAD, count);
  return count[0] ?? 0;
}

/**
 * A pseudo-terminal that stands in for the real one on the command's output only. The command keeps the real
 * stdin and controlling terminal, so keys, prompts and job control need no help.
 */
export class OutputTerminal {
  readonly screen = new Screen();
  private modes: Uint32Array;
  private keysSince = 0;
  private keysGiven = false;
  private readonly processesOutput: boolean;

  private constructor(
    private readonly real: number,
    readonly master: number,
    readonly slave: number,
    private readonly path: string,
  ) {
    const modes = modesOf(real);
    this.processesOutput = ((modes[OFLAG] ?? 0) & OPOST) !== 0;
    // The real terminal already turns \n into \r\n.
    libc.tcsetattr(slave, 0, withOutputProcessing(modes, false));
    ioctl(slave, TIOCSWINSZ, sizeOf(real));
    this.modes = modesOf(master);
  }

  static open(real: number): OutputTerminal | undefined {
    const master = libc.posix_openpt(O_RDWR | O_NOCTTY);
    if (master < 0) return undefined;
    fcntl(master, F_SETFD, 1);
    const path = libc.grantpt(master) === 0 && libc.unlockpt(master) === 0 ? String(libc.ptsname(master)) : "";
    const slave = open(path, O_RDWR);
    if (slave >= 0) return new OutputTerminal(real, master, slave, path);
    libc.close(master);
    return undefined;
  }

  /** Whether the command has asked this terminal for single keys. */
  get raw(): boolean {
    return ((this.modes[LFLAG] ?? 0) & ICANON) === 0;
  }

  /** The real terminal is itself a stand-in, as under another borg: keys come from a different one. */
  get isNested(): boolean {
    const keyboard = open("/dev/tty", O_NONBLOCK);
    libc.close(keyboard);
    return keyboard >= 0 && libc.tcgetpgrp(this.real) < 0;
  }

  /** What ends a line on the real terminal just now. */
  get newline(): string {
    return (modesOf(this.real)[OFLAG] ?? 0) & OPOST ? "\n" : "\r\n";
  }

  /** curses sets modes on its output and expects them on its input. */
  mirrorModes(): void {
    const modes = modesOf(this.master);
    if (modes.every((word, index) => word === this.modes[index]) || !modes.some(Boolean)) return;
    this.modes = modes;
    this.keysGiven = false;
    libc.tcsetattr(this.real, 0, withOutputProcessing(modes, this.processesOutput));
  }

  mirrorSize(): void {
    const size = sizeOf(this.real);
    if (size[0] === sizeOf(this.master)[0]) return;
    ioctl(this.master, TIOCSWINSZ, size);
    // The command may have asked for the size before it was copied.
    libc.kill(0, SIGWINCH);
  }

  /** Some pagers and scripts read from their output's terminal. Keys that nobody takes from the real one go there. */
  forwardKeys(now: number): void {
    if (unread(this.real) === 0 || libc.tcgetpgrp(this.real) !== libc.getpgrp()) {
      this.keysSince = 0;
      return;
    }
    this.keysSince ||= now;
    if (now - this.keysSince < KEY_WAIT_MS || !this.wantsKeys(now - this.keysSince)) return;
    const keyboard = open("/dev/tty", O_NONBLOCK);
    const keys = new Uint8Array(4096);
    const count = libc.read(keyboard, keys, keys.length);
    libc.close(keyboard);
    if (count > 0) this.give(keys, count);
    this.keysSince = 0;
  }

  /** The real terminal has echoed a line already. */
  private give(keys: Uint8Array, count: number): void {
    if (!this.raw) libc.tcsetattr(this.master, 0, this.modes.with(LFLAG, (this.modes[LFLAG] ?? 0) & ~ECHO));
    const given = libc.write(this.master, keys, count) > 0;
    this.keysGiven = given && this.raw;
    if (this.raw) return;
    // Linux takes input in later, on another thread, but at once for a reader that polls.
    const probe = open(this.path, O_NONBLOCK);
    libc.poll(Int32Array.of(probe, POLLIN), 1, 0);
    libc.close(probe);
    libc.tcsetattr(this.master, 0, this.modes);
  }

  private wantsKeys(waited: number): boolean {
    const probe = open(this.path, O_NONBLOCK);
    // On Linux, an empty read is refused exactly while another process waits in `read`.
    const waiting = libc.read(probe, new Uint8Array(1), 0) < 0 && errno() === EAGAIN;
    const ignored = unread(probe) > 0;
    libc.close(probe);
    // Without proof of a reader, a whole line is taken to be typed ahead for the shell.
    return !ignored && (waiting || (this.raw && (this.keysGiven || waited >= UNPROVEN_KEY_WAIT_MS)));
  }
}
