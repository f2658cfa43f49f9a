import type { Command } from "../child.ts";
import { EINTR, errno, libc } from "../libc.ts";
import type { Spawned, Wiring } from "../spawn.ts";

/**
 * The command's parent, which leads the session of its terminal as a shell does. If the command led it, Ctrl-Z
 * would not stop it, and its end would hang up on its background children.
 */
export interface Leader {
  pid: number;
  spawned: Spawned;
  /** The process group that the command was started in. A quick command is gone before it could be asked. */
  group: number;
  /** Gives the command's next wait status, once it has started and once after each `proceed`. */
  reports: number;
  /** Gives the terminal to one process group and continues another, where they are not 0. */
  proceed(foreground: number, continued: number): void;
  /** Takes the terminal, so that nobody is hung up on, and ends. */
  end(): void;
}

export interface Launch {
  command: Command;
  wiring: Wiring;
  /** The command's terminal. */
  slave: number;
  inForeground: boolean;
}

export const WUNTRACED = 2;

/** Waits for a few integers from a pipe. Undefined at its end. */
export function receive(fd: number, count: number): Int32Array<ArrayBuffer> | undefined {
  const numbers = new Int32Array(count);
  for (;;) {
    const length = libc.read(fd, numbers, numbers.byteLength);
    if (length >= 0 || errno() !== EINTR) return length > 0 ? numbers : undefined;
  }
}

export function send(fd: number, ...numbers: number[]): void {
  libc.write(fd, Int32Array.from(numbers), numbers.length * 4);
}
