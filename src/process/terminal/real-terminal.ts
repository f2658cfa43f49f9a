import { errno, ioctl, isReady, LINUX, libc, O_NONBLOCK, open, POLLIN, POLLNVAL } from "../libc.ts";
import { FIONREAD, TCIFLUSH, TIOCSTI, tty } from "./calls.ts";
import { bytesOf, textOf } from "./latin1.ts";
import { Modes } from "./modes.ts";

const EFAULT = 14;
/** What a terminal's input queue holds. */
const QUEUE = LINUX ? 4096 : 1000;

/** One read that does not wait: keys, or a line, which is empty after Ctrl-D. Undefined if there is nothing. */
export function readKeys(fd: number): string | undefined {
  const keys = new Uint8Array(QUEUE);
  const count = libc.read(fd, keys, QUEUE);
  return count < 0 ? undefined : textOf(keys, 0, count);
}

export function readAllKeys(fd: number): string {
  let all = "";
  for (let keys = readKeys(fd); keys; keys = readKeys(fd)) all += keys;
  return all;
}

/** The terminal that borg was started on. */
export class RealTerminal {
  private input: number | undefined;

  /** What to `poll` for keys, or -1. macOS cannot for a descriptor that was opened as /dev/tty. */
  readonly pollable: number;

  constructor(readonly fd: number) {
    this.pollable = !LINUX && isReady(fd, POLLNVAL, POLLIN) ? -1 : fd;
  }

  /** On Linux, Ctrl-D is input of no bytes. */
  get hasInput(): boolean {
    return LINUX ? isReady(this.fd, POLLIN) : this.unreadBytes > 0;
  }

  /** Only the foreground job may read keys and set modes. A terminal that controls no job lets anyone. */
  get isOurs(): boolean {
    const foreground = libc.tcgetpgrp(this.fd);
    return foreground < 0 || foreground === libc.getpgrp();
  }

  /** A descriptor to read keys from, which never blocks. After `su`, only /dev/tty can be opened. */
  get keyboard(): number {
    this.input ??= open(libc.tcgetpgrp(this.fd) < 0 ? String(tty.ttyname(this.fd)) : "/dev/tty", O_NONBLOCK);
    return this.input;
  }

  get unreadBytes(): number {
    const count = new Int32Array(1);
    ioctl(this.fd, FIONREAD, count);
    return count[0] ?? 0;
  }

  /** Since 6.2, Linux can be built to refuse TIOCSTI. If it allows it, a null pointer is the only objection. */
  get takesKeysBack(): boolean {
    return !LINUX || (ioctl(this.keyboard, TIOCSTI, null) < 0 && errno() === EFAULT);
  }

  discardKeys(): void {
    tty.tcflush(this.fd, TCIFLUSH);
  }

  /** Returns keys that the command did not read, ahead of those that were typed since. */
  takeBack(keys: string): void {
    const modes = keys && this.takesKeysBack ? Modes.of(this.fd) : undefined;
    if (!modes) return;
    // An unfinished line can only be read key by key.
    modes.passingKeys(true).applyTo(this.fd);
    const all = bytesOf(keys + readAllKeys(this.keyboard));
    modes.withoutEcho().applyTo(this.fd);
    for (const key of all) ioctl(this.keyboard, TIOCSTI, Uint8Array.of(key));
    modes.applyTo(this.fd);
  }
}
