import { asOne, together } from "../../advice/sharing.ts";
import { isListed, keyOf, keys, type MemoryRecord, type Scar } from "../../records.ts";
import { likeliestFirst } from "./ranking.ts";
import type { Tip } from "./tip.ts";
import { isRefuted, tipOf } from "./tips.ts";

const KEPT_OF_A_SECTION = 60;

/** What else is known besides some records. */
export interface Others {
  /** The shared record with the same key. */
  sharedAs?(record: MemoryRecord): MemoryRecord | undefined;
  isStored?(key: string): boolean;
}

/** An error that was cured here by an edit leaves a colleague's step standing. One whose advice has failed here does not. */
function tipOfBoth(own: MemoryRecord, theirs: MemoryRecord | undefined): Tip | undefined {
  if (own === theirs) return isListed(own) ? tipOf(own) : undefined;
  const all = own.kind === "scar" ? together(own, theirs as Scar | undefined) : [asOne(own, theirs) ?? []].flat();
  return all[0] && !isRefuted(all[0]) ? all.filter(isListed).map(tipOf).find(Boolean) : undefined;
}

/** Some tips once these records have been heard, each in place of what its key said before. */
export function withRecords(before: Tip[], records: Iterable<MemoryRecord>, others: Others = {}): Tip[] {
  const tips = new Map(before.map((tip) => [tip.key, tip]));
  const heard = new Set<string>();
  for (const record of records) {
    const tip = tipOfBoth(record, others.sharedAs?.(record));
    heard.add(keyOf(record));
    if (tip) tips.set(keyOf(record), tip);
    else tips.delete(keyOf(record));
  }
  // The scar of an error says what its protocol does, and knows better whether it still holds.
  const isKnown = (key: string, protocol: string): boolean =>
    heard.has(key) || tips.has(key) || (heard.has(protocol) && !!others.isStored?.(key));
  const left = [...tips.values()].filter(({ key, cures = [] }) => !cures.some((fp) => isKnown(keys.scar(fp), key)));
  const sections = Map.groupBy(left.sort(likeliestFirst), ({ section }) => section);
  return [...sections.values()].flatMap((some) => some.slice(0, KEPT_OF_A_SECTION));
}

export function tipsOfShared(records: Iterable<MemoryRecord>): Tip[] {
  return withRecords([], records, { sharedAs: (record) => record });
}
