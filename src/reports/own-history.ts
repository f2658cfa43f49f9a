import type { DiskContext } from "../app/disk-context.ts";
import { type Entry, isEntry, type Tally } from "../learning/journal.ts";
import { journalLineOf } from "../store/journal-lines.ts";
import { FORMAT_VERSION, paths } from "../store/layout.ts";
import { namesIn, parseObject, readIfPresent } from "../support/files.ts";

/** This repository's runs in all its worktrees, the oldest first. */
export function runsHere({ journal, workspace }: DiskContext): (Entry | Tally)[] {
  const lines = journal.all().flatMap((line) => journalLineOf({ v: FORMAT_VERSION, ...line }) ?? []);
  const entries = lines.filter(isEntry).filter(({ repo }) => repo === workspace.repo);
  // A counted pass names only its worktree, and so does a run from before the folder became a repository.
  const trees = new Set([workspace.tree, ...entries.map(({ tree }) => tree)]);
  return lines.filter((line) => trees.has(line.tree) && !(isEntry(line) && line.via === "log"));
}

/** In how many sessions each record held an agent's command back. */
export function holdsIn(store: string): Map<string, number> {
  const holds = new Map<string, number>();
  const folder = paths.sessions(store);
  for (const name of namesIn(folder).filter((each) => each.endsWith(".jsonl"))) {
    const lines = readIfPresent(`${folder}/${name}`)?.toString().split("\n") ?? [];
    for (const text of lines.filter((line) => line.includes('"held"'))) {
      const { v, deed, id } = parseObject(text) ?? {};
      if (v === FORMAT_VERSION && deed === "held" && typeof id === "string") holds.set(id, (holds.get(id) ?? 0) + 1);
    }
  }
  return holds;
}
