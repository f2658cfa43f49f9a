import type { Channel } from "./channel.ts";
import { TICKS_AFTER_MS } from "./child.ts";
import { EINTR, errno, libc, ONLY_HANG_UP, POLLIN, POLLOUT } from "./libc.ts";
import type { Signals } from "./signals.ts";

const WNOHANG_UNTRACED = 3;
const POLLERR_OR_HUP = 8 | 16;

/** Signals interrupt `poll`; these bound the wait for one that arrives just before it. */
const BUSY_TICK_MS = 10;
const IDLE_TICK_MS = 200;
/** The first turn of the event loop is slow, and the shortest commands are over without one. */
const YIELD_AFTER_MS = 3;
const PROBE_AFTER_MS = 20;
const DRAIN_TICK_MS = 50;

/** Lets JavaScript's signal handlers run. */
export function yieldToSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Waits for output and moves it. True if there was any. */
function pump(channels: Channel[], polled: Int32Array, timeout: number): boolean {
  // Two `struct pollfd` for each channel. A destination is always watched, to learn that its reader has gone.
  let at = 0;
  for (const { open, pending, source, destination } of channels) {
    polled[at++] = open && !pending ? source : -1;
    polled[at++] = POLLIN;
    polled[at++] = open ? destination : -1;
    polled[at++] = pending ? POLLOUT : ONLY_HANG_UP;
  }
  if (libc.poll(polled, channels.length * 2, timeout) <= 0) return false;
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

/** An idle command is checked on less and less often. One that has closed its output is about to end. */
function tickFor(channels: Channel[], idleMs: number): number {
  let least = 1;
  for (const { open, terminal } of channels) {
    if (open && terminal?.raw) return BUSY_TICK_MS;
    if (open) least = BUSY_TICK_MS;
  }
  return Math.min(IDLE_TICK_MS, least + Math.max(0, idleMs) / 4);
}

/** Delivers what an ended command left. Once told to stop, borg does not wait for a reader that is behind. */
export async function deliver(channel: Channel, signals: Signals, killed: boolean): Promise<void> {
  for (let tries = 0; !channel.drain(DRAIN_TICK_MS); tries++) {
    if (tries === 0) channel.makeRoom();
    // On a terminal, late output would land on the next prompt.
    else if ((signals.interrupted || killed) && !channel.terminal) break;
    await yieldToSignals();
    signals.stopIfAsked();
  }
  channel.handOver();
}

/** Moves output until the command ends, and returns its wait status. */
export async function relay(
  child: number,
  channels: Channel[],
  signals: Signals,
  tick: () => Promise<void>,
): Promise<number> {
  const polled = new Int32Array(8);
  const waited = new Int32Array(1);
  const started = performance.now();
  let tended = started;
  let active = started;
  let stoppedBy = 0;
  for (;;) {
    const moved = pump(channels, polled, tickFor(channels, tended - active));
    const now = performance.now();
    if (moved) active = now;
    if (moved && now - tended < BUSY_TICK_MS) continue;
    tended = now;

    const changed = libc.waitpid(child, waited, WNOHANG_UNTRACED);
    if (changed < 0 && errno() !== EINTR) throw new Error(`waitpid: ${libc.strerror(errno())}`);
    const status = waited[0] ?? 0;
    if (changed === child && (status & 0xff) !== 0x7f) return status;
    if (changed === child) stoppedBy = status >> 8;
    if (now - started < YIELD_AFTER_MS) continue;

    await yieldToSignals();
    if (stoppedBy) {
      // A full-screen program restores the screen just before it stops.
      for (const channel of channels) if (channel.terminal) channel.drain(IDLE_TICK_MS);
      if (signals.followStop(stoppedBy)) stoppedBy = 0;
    }
    if (now - started >= PROBE_AFTER_MS) signals.watch();
    for (const { open, terminal } of channels) {
      if (!open || !terminal) continue;
      terminal.mirrorSize();
      terminal.mirrorModes();
      terminal.forwardKeys(now);
    }
    if (now - started >= TICKS_AFTER_MS && !signals.interrupted && !stoppedBy) await tick();
  }
}
