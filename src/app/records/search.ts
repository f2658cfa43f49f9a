import { isListed, keyOf, type Listed, type MemoryRecord } from "../../learning/records.ts";
import { hasLapsed } from "../../learning/sharing.ts";
import { knownRepos, storedRecords } from "../../store/other-memories.ts";
import { wordsOf } from "../../views/brief.ts";
import type { DiskContext } from "../disk-context.ts";

/** This repository's records of every kind, with the shared ones that are not among them yet. */
export function recordsHere({ memory, shared }: DiskContext, sharedLines?: number): MemoryRecord[] {
  const theirs = new Map(shared.all(sharedLines).map((record) => [keyOf(record), record]));
  const own = memory.all().filter((record) => !hasLapsed(record, () => theirs.get(keyOf(record))));
  const known = new Set(own.map(keyOf));
  return [...own, ...[...theirs.values()].filter((record) => !known.has(keyOf(record)))];
}

export function recordsElsewhere({ store, workspace }: DiskContext): MemoryRecord[] {
  return knownRepos(store).flatMap((repo) => (repo === workspace.repo ? [] : storedRecords(store, repo)));
}

/** The scars and protocols that hold all these words, newest first. */
export function search(context: DiskContext, words: string[], everywhere: boolean): Listed[] {
  return [...recordsHere(context), ...(everywhere ? recordsElsewhere(context) : [])]
    .filter(isListed)
    .filter((record) => {
      const text = words.length > 0 ? `${record.id} ${record.kind} ${wordsOf(record)}`.toLowerCase() : "";
      return words.every((word) => text.includes(word.toLowerCase()));
    })
    .sort((a, b) => b.ms - a.ms);
}
