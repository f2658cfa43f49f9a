import { type Occasion, occasionOf } from "../episodes/attempt.ts";
import type { MemoryRecord, Standing } from "../records.ts";

const GRACE = 2;
const SESSIONS_KEPT = 20;

export const NEW_STANDING: Standing = { successes: 1, misses: 0, missed_in: [] };

/** A fix stops being offered once it has missed clearly more often than it has worked. */
export function isDegraded({ successes, misses }: Standing): boolean {
  return misses > successes + GRACE;
}

/** A fix misses at most once a session, however often it is retried there. */
export function withMiss<Some extends Standing>(record: Some, session: string): Some {
  if (record.missed_in.includes(session)) return record;
  return { ...record, misses: record.misses + 1, missed_in: [...record.missed_in, session].slice(-SESSIONS_KEPT) };
}

/** One fail-to-pass counts once: a success in this worktree since the failure opened was this one, reported earlier. */
export function wasCounted(record: Occasion, now: Occasion, opened: number): boolean {
  return record.tree === now.tree && record.ms > opened;
}

export function withSuccess<Some extends Standing & Occasion>(record: Some, now: Occasion, opened: number): Some {
  return { ...record, ...occasionOf(now), successes: record.successes + (wasCounted(record, now, opened) ? 0 : 1) };
}

/** How much a record is worth keeping and telling. A person's own words count like a success; a scar with no advice has none. */
function usefulness(record: MemoryRecord): number {
  const worked = record.successes - record.misses;
  if (record.kind !== "scar") return worked;
  return (
    (record.note || record.correction ? 1 : 0) +
    (record.note || record.correction || record.advice.length > 0 ? worked : 0)
  );
}

export function mostUsefulFirst(a: MemoryRecord, b: MemoryRecord): number {
  return Number(isDegraded(a)) - Number(isDegraded(b)) || usefulness(b) - usefulness(a) || b.ms - a.ms;
}
