import { counting } from "../../learning/advice/sharing.ts";
import type { Entry } from "../../learning/journal.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import { RecordScan, type Scanned } from "../../store/record-scan.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse, Refusal } from "../../support/refusal.ts";
import type { DiskContext } from "../disk-context.ts";
import { scanElsewhere, scanHere } from "./search.ts";

const IDS_SHOWN = 5;

/** This worktree's latest entry of some sort: the session's own if it has one. */
export function lastEntry(
  context: DiskContext,
  session: string,
  matches: (entry: Entry) => boolean,
): Entry | undefined {
  let latest: Entry | undefined;
  for (const entry of context.journal.latestFirst(context.workspace.tree).filter(matches)) {
    if (entry.session === session) return entry;
    latest ??= entry;
  }
  return latest;
}

/** The record with an ID that starts so, in this repository or else in any. `last` is the last one recalled here. */
export function findRecord(context: DiskContext, given: string, session: string): MemoryRecord {
  if (given.trim() === "") throw new Misuse("an ID cannot be empty");
  const start = given === "last" ? lastEntry(context, session, ({ hint }) => !!hint)?.hint : given.toLowerCase();
  if (!start) throw new Refusal(`nothing has been recalled here yet; \`${NAME} list\` shows this repository's scars`);
  using scan = new RecordScan();
  const matching = (all: Iterable<Scanned>): Scanned["reread"][] =>
    Array.from(
      Iterator.from(all).filter(({ record }) => record.id.startsWith(start)),
      ({ reread }) => reread,
    );
  const near = matching(scanHere(context, scan));
  const found = near.length > 0 ? near : matching(scanElsewhere(context, scan, `"id":"${start}`));
  const [record, ...others] = found.slice(0, IDS_SHOWN).map((reread) => reread());
  const name = `"${printable(start, 40)}"`;
  if (!record) throw new Refusal(`no scar matches ${name}; \`${NAME} list\` shows this repository's scars`);
  if (others.length === 0) return record;
  const ids = [record, ...others].map(({ id }) => id);
  throw new Refusal(`${name} matches ${found.length} records (${ids.join(", ")}); give more of the ID`);
}

/** Changes a record where it lives. A shared one is copied into the memory first. */
export function changeRecord<Some extends MemoryRecord>(
  context: DiskContext,
  record: Some,
  change: (record: Some) => Some,
): Some {
  return context.memoryOf(record.repo).update<Some>(keyOf(record), (old) => change(counting(old, record))) ?? record;
}

/** A record that someone asked to see. */
export function openRecord(context: DiskContext, id: string, session: string): MemoryRecord {
  const record = findRecord(context, id, session);
  context.aside(() => context.ledger.add(session, "opened", record.id));
  return record;
}
