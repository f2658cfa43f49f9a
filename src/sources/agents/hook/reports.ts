import { hash64 } from "../../../support/hash.ts";
import type { Finished } from "../event.ts";
import { FACTS, type Facts } from "./context-file.ts";
import type { HookCall } from "./hook-call.ts";

/** Two hooks that report one event run within this of each other. */
const ECHO_MS = 5000;
/** Enough of the end of an output to tell two runs apart. */
const TAIL = 2000;

/** When a command ran, as far as a hook can know. */
export interface Span {
  start: number;
  /** When the report before this one came; 0 if there was none. */
  previous: number;
}

/**
 * Notes a report, and says whether it only repeats the last one, as when two settings files both hold the hook.
 * Without an ID, only a report that came by another route can be told from the same thing happening again.
 */
export function isEcho(facts: Facts, what: unknown[], identified: boolean, via: string): boolean {
  const print = hash64(JSON.stringify(what));
  const last = facts.get(FACTS.lastReport);
  if (last?.print === print && Date.now() - last.ms < ECHO_MS && (identified || last.via !== via)) return true;
  facts.set(FACTS.lastReport, { ms: Date.now(), print, via });
  return false;
}

/** When a reported command ran, or undefined if it has been reported already. */
export function admit(
  { command, callId, durationMs, exit, output }: Finished,
  { contextFile, via }: HookCall,
): Span | undefined {
  const ended = Math.floor(performance.timeOrigin);
  const timed = durationMs === undefined ? undefined : ended - durationMs;
  const seen = contextFile.update((facts) => {
    const previous = facts.get(FACTS.lastReport)?.ms ?? 0;
    const began = facts.get(FACTS.began(command))?.ms;
    facts.delete(FACTS.began(command));
    return { previous, began, echo: isEcho(facts, [callId, command, exit, output.slice(-TAIL)], !!callId, via) };
  });
  if (seen?.echo) return undefined;
  const previous = seen?.previous ?? 0;
  const start = timed ?? seen?.began ?? ended;
  // Files that changed during a run are its own work. If other commands ran meanwhile, so may edits have.
  return { start: start > previous ? start : ended, previous };
}
