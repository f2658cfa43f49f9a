import { asOne } from "../../learning/advice/sharing.ts";
import { isListed, keyOf, type Listed, type MemoryRecord } from "../../learning/records.ts";
import { paths } from "../../store/layout.ts";
import { knownRepos } from "../../store/other-memories.ts";
import { held, RecordScan, type Reread, type Scanned } from "../../store/record-scan.ts";
import { wordsOf } from "../../views/brief.ts";
import type { DiskContext } from "../disk-context.ts";

/** This repository's records of every kind, with the shared ones that are not among them yet. */
export function* scanHere({ memory, shared }: DiskContext, scan: RecordScan): Generator<Scanned> {
  const theirs = new Map(shared.all().map((record) => [keyOf(record), record]));
  for (const own of memory.scan(scan)) {
    const record = asOne(own.record, theirs.get(keyOf(own.record)));
    theirs.delete(keyOf(own.record));
    if (record) yield record === own.record ? own : held(record);
  }
  yield* theirs.values().map(held);
}

/** Other repositories' records as they are stored: their settings, and so their fingerprints, may not be this one's. */
export function* scanElsewhere({ store, workspace }: DiskContext, scan: RecordScan, needle = ""): Generator<Scanned> {
  for (const repo of knownRepos(store)) if (repo !== workspace.repo) yield* scan.of(paths.memory(store, repo), needle);
}

export function recordsHere(context: DiskContext): MemoryRecord[] {
  using scan = new RecordScan();
  return Array.from(scanHere(context, scan), ({ record }) => record);
}

function holdsAll(record: Listed, words: string[]): boolean {
  const text = words.length > 0 ? `${record.id} ${record.kind} ${wordsOf(record)}`.toLowerCase() : "";
  return words.every((word) => text.includes(word.toLowerCase()));
}

function* scanFor(context: DiskContext, scan: RecordScan, words: string[], everywhere: boolean): Generator<Scanned> {
  const matches = ({ record }: Scanned): boolean => isListed(record) && holdsAll(record, words);
  yield* scanHere(context, scan).filter(matches);
  if (everywhere) yield* scanElsewhere(context, scan).filter(matches);
}

/** The scars and protocols that hold all these words, newest first. */
export function search(context: DiskContext, words: string[], everywhere: boolean): Listed[] {
  using scan = new RecordScan();
  const found = Array.from(scanFor(context, scan, words, everywhere), ({ record }) => record as Listed);
  return found.sort((a, b) => b.ms - a.ms);
}

export interface Query {
  words: string[];
  everywhere: boolean;
  /** Sees each record that is found, before the first is given. */
  survey?(record: Listed): void;
}

/** As `search`, for any number of records: each is read again when it is taken. */
export function searchLazily(
  context: DiskContext,
  scan: RecordScan,
  { words, everywhere, survey }: Query,
): { count: number; records: IteratorObject<Listed> } {
  const found: { ms: number; reread: Reread }[] = [];
  for (const { record, reread } of scanFor(context, scan, words, everywhere)) {
    survey?.(record as Listed);
    found.push({ ms: record.ms, reread });
  }
  found.sort((a, b) => b.ms - a.ms);
  return { count: found.length, records: found.values().map(({ reread }) => reread() as Listed) };
}
