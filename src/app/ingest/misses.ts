import { justTried, protocolsFor } from "../../learning/recall.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
import { counting } from "../../learning/sharing.ts";
import { type Situation, wasFollowed } from "../../learning/suggestion.ts";
import { withMiss } from "../../learning/trust.ts";
import type { Context } from "../context.ts";
import { knowledgeOf, type Recalled } from "../recall.ts";

/** Counts a miss for each record whose fix was in place when its error came back, and returns them. */
export function countMisses(
  now: Observed,
  { causes: [first] }: Situation,
  fits: Recalled["fits"],
  context: Context,
): MemoryRecord[] {
  const { session, job } = now.attempt;
  const knowledge = knowledgeOf(context);
  const scars = [...fits].flatMap(([scar, fit]) => (fit && wasFollowed(fit) ? scar : []));
  const protocols = protocolsFor(now.attempt, knowledge).filter(({ fps }) => first && fps.includes(first.fp));
  const lead = first && knowledge.lead(job.shape, first);
  const records = [...scars, ...[...protocols, ...(lead ? [lead] : [])].filter((record) => justTried(record, now))];
  for (const record of records.filter(({ missed_in }) => !missed_in.includes(session))) {
    context.memory.update(keyOf(record), (old) => withMiss(counting(old, record), session));
    context.explain(`the fix of ${record.kind} ${record.id} was followed, and the error came back`);
  }
  return records;
}
