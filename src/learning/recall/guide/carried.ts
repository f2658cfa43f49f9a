import { isDegraded } from "../../advice/trust.ts";
import type { MemoryRecord } from "../../records.ts";
import { errorOfFact, factLesson, factOf } from "./machine.ts";
import { type Fact, lastingAdvice, type Tip } from "./tip.ts";
import { isUnneeded } from "./unneeded.ts";

/** A fact is less likely to be needed in another repository than in its own. */
const SESSIONS_CARRIED = 2;

/** All that goes from a repository to the others. */
export interface Carried extends Pick<Tip, "id" | "sessions" | "ms"> {
  fact: Fact;
}

/** The fact of a scar, if it was true of this machine when it was learned. */
export function carriedBy(record: MemoryRecord): Carried | undefined {
  if (record.kind !== "scar" || !record.confirmed || isDegraded(record) || isUnneeded(record)) return undefined;
  const advice = lastingAdvice(record);
  const fact = advice && !advice.foreign && factOf(record, advice);
  const { id, ms, met_in = [] } = record;
  return fact ? { id, ms, sessions: met_in.slice(-SESSIONS_CARRIED), fact } : undefined;
}

export function tipOfCarried({ id, sessions, ms, fact }: Carried): Tip {
  const record = { key: id, id, error_line: errorOfFact(fact), note: null, untried: false, shared: false };
  const history = { sessions, recurs: false, since: ms, ms, next: [] };
  return { ...factLesson(fact), ...record, ...history, needs: [], about: [], checked: true };
}
