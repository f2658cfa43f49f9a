import type { Channel } from "./channel.ts";
import { libc, ONLY_HANG_UP, POLLIN, POLLOUT } from "./libc.ts";

const POLLERR_OR_HUP = 8 | 16;

/** Waits for the command's output, and moves it. */
export class Pump {
  /** Each pair is a `struct pollfd`. */
  private readonly polled = new Int32Array(16);

  constructor(private readonly channels: Channel[]) {}

  /** True if there was output. Input on one of `others` ends the wait too. */
  move(timeout: number, others: number[]): boolean {
    const { polled, channels } = this;
    let at = 0;
    for (const { open, pending, source, destination, tellsOfHangUp } of channels) {
      polled[at++] = open && !pending ? source : -1;
      polled[at++] = POLLIN;
      // A destination is watched even with nothing to write, to learn that its reader has gone.
      polled[at++] = open && (pending || tellsOfHangUp) ? destination : -1;
      polled[at++] = pending ? POLLOUT : ONLY_HANG_UP;
    }
    for (const fd of others) {
      polled[at++] = fd;
      polled[at++] = POLLIN;
    }
    if (libc.poll(polled, at / 2, timeout) <= 0) return false;
    let moved = false;
    at = 0;
    for (const channel of channels) {
      const readable = (polled[at + 1] ?? 0) >> 16;
      const writable = (polled[at + 3] ?? 0) >> 16;
      at += 4;
      if (channel.pending && writable) channel.send();
      else if (readable) channel.receive();
      else if (writable & POLLERR_OR_HUP) channel.close();
      moved ||= channel.open && (readable | writable) !== 0;
    }
    return moved;
  }
}
