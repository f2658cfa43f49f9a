import { metIn, recounted } from "../../learning/advice/scar.ts";
import { counting } from "../../learning/advice/sharing.ts";
import { withMiss } from "../../learning/advice/trust.ts";
import { justTried, protocolsFor } from "../../learning/recall/hint.ts";
import type { Situation } from "../../learning/recall/situation.ts";
import { wasFollowed } from "../../learning/recall/suggestion.ts";
import { keyOf, type MemoryRecord, type Scar } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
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
    const followed = record.kind === "scar" ? fits.get(record)?.advice.parts : undefined;
    context.memory.update(keyOf(record), (stored) => {
      const old = counting(stored, record);
      return recounted(old, withMiss(old, session), followed);
    });
    context.explain(`the fix of ${record.kind} ${record.id} was followed, and the error came back`);
  }
  return records;
}

/** Notes that a session has met the errors of these scars. */
export function countReturns({ attempt: { session } }: Observed, scars: Iterable<Scar>, { memory }: Context): void {
  for (const scar of scars)
    if (metIn(scar, session) !== scar)
      memory.update<Scar>(keyOf(scar), (old) => old && { ...metIn(old, session), unneeded_in: [] });
}
