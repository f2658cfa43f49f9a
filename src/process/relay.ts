import type { Channel } from "./channel.ts";
import { TICKS_AFTER_MS } from "./child.ts";
import type { Outputs } from "./outputs.ts";
import { Pump } from "./pump.ts";
import { isStopped, type Running } from "./running.ts";
import { type Signals, yieldToSignals } from "./signals.ts";
import { Stops, stopIfAsked } from "./stops.ts";

/** Signals interrupt `poll`; these bound the wait for one that arrives just before it. */
const BUSY_TICK_MS = 10;
const IDLE_TICK_MS = 200;
/** The first turn of the event loop is slow, and the shortest commands are over without one. */
const YIELD_AFTER_MS = 3;
const WATCH_AFTER_MS = 20;
const DRAIN_TICK_MS = 50;
const RESTORE_MS = 400;

/** An idle command is checked on less and less often. One that has closed its output is about to end. */
function tickFor({ channels, terminal }: Outputs, idleMs: number): number {
  const least = channels.some(({ open }) => open) ? BUSY_TICK_MS : 1;
  return Math.min(IDLE_TICK_MS, least + Math.max(0, idleMs) / 4, terminal?.patienceMs ?? IDLE_TICK_MS);
}

/** Delivers what an ended command left. Once told to stop, borg does not wait for a reader that is behind. */
export async function deliver(channel: Channel, signals: Signals, killed: boolean): Promise<void> {
  for (let tries = 0; !channel.drain(DRAIN_TICK_MS); tries++) {
    if (tries === 0) channel.makeRoom();
    // On a terminal, late output would land on the next prompt.
    else if ((signals.interrupted || killed) && !channel.terminal) break;
    await yieldToSignals();
    stopIfAsked(signals);
  }
}

/** Passes on what the command wrote before it stopped. */
function settle({ channels, terminal }: Outputs, pump: Pump, wantsTerminal: boolean): void {
  // At Ctrl-Z a script stops at once, while the pager that it started is still restoring the screen.
  const deadline = performance.now() + RESTORE_MS;
  while (terminal && !wantsTerminal && performance.now() < deadline) {
    terminal.followModes();
    if (!pump.move(BUSY_TICK_MS, []) && !terminal.isFullScreen) break;
  }
  for (const channel of channels) channel.drain(channel.terminal ? IDLE_TICK_MS : BUSY_TICK_MS);
}

/** Moves output and keys until the command ends, and returns its wait status. */
export async function relay(
  command: Running,
  outputs: Outputs,
  signals: Signals,
  tick: () => Promise<void>,
): Promise<number> {
  const { terminal } = outputs;
  const pump = new Pump(outputs.channels);
  const stops = new Stops(command, signals, terminal);
  const started = performance.now();
  let tended = started;
  let active = started;
  let isWatched = false;
  try {
    for (;;) {
      const watched = terminal ? [command.reports ?? -1, ...terminal.watched] : [];
      const moved = pump.move(tickFor(outputs, tended - active), watched);
      if (terminal) await terminal.tend();
      const now = performance.now();
      if (moved) active = now;
      if (moved && now - tended < BUSY_TICK_MS) continue;
      tended = now;

      const status = command.check();
      if (status !== undefined && !isStopped(status)) return status;
      if (status !== undefined) stops.stoppedBy = status >> 8;
      if (now - started < YIELD_AFTER_MS) continue;

      await yieldToSignals();
      if (!isWatched && (now - started >= WATCH_AFTER_MS || stops.stoppedBy)) {
        isWatched = true;
        signals.watch();
        stops.watch();
      }
      if (stops.continued) stops.resume();
      else if (stops.stoppedBy && stops.isDue) {
        settle(outputs, pump, stops.wantsTerminal);
        await stops.follow();
      } else if (stops.wantsTerminal) stops.resume();
      terminal?.followSize();
      const isAtWork = !signals.interrupted && !stops.stoppedBy && !terminal?.hasHostedJobs;
      if (now - started >= TICKS_AFTER_MS && isAtWork) await tick();
    }
  } finally {
    stops.release();
  }
}
