import type { Entry } from "../../learning/journal.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import { counting } from "../../learning/sharing.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse, Refusal } from "../../support/refusal.ts";
import type { DiskContext } from "../disk-context.ts";
import { recordsElsewhere, recordsHere } from "./search.ts";

/** This worktree's latest entry of some sort: the session's own if it has one. */
export function lastEntry(
  context: DiskContext,
  session: string,
  matches: (entry: Entry) => boolean,
): Entry | undefined {
  const entries = context.journal.since(context.workspace.tree, 0).filter(matches);
  return entries.findLast((entry) => entry.session === session) ?? entries.at(-1);
}

/** The record with an ID that starts so, in this repository or else in any. `last` is the last one recalled here. */
export function findRecord(context: DiskContext, given: string, session: string): MemoryRecord {
  if (given.trim() === "") throw new Misuse("an ID cannot be empty");
  const start = given === "last" ? lastEntry(context, session, ({ hint }) => !!hint)?.hint : given.toLowerCase();
  if (!start) throw new Refusal(`nothing has been recalled here yet; \`${NAME} list\` shows this repository's scars`);
  const matching = (records: MemoryRecord[]): MemoryRecord[] => records.filter(({ id }) => id.startsWith(start));
  const near = matching(recordsHere(context));
  const [record, ...others] = near.length > 0 ? near : matching(recordsElsewhere(context));
  const name = `"${printable(start, 40)}"`;
  if (!record) throw new Refusal(`no scar matches ${name}; \`${NAME} list\` shows this repository's scars`);
  if (others.length === 0) return record;
  const ids = [record, ...others].slice(0, 5).map(({ id }) => id);
  throw new Refusal(`${name} matches ${others.length + 1} records (${ids.join(", ")}); give more of the ID`);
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
