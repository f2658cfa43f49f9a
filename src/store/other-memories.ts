import { statSync } from "node:fs";
import { keys, type Scar } from "../learning/records.ts";
import { namesIn } from "../support/files.ts";
import { paths } from "./layout.ts";
import { decode, keyNeedle } from "./lines.ts";
import { latest, MemoryFile, type MemoryOptions } from "./memory-file.ts";
import { linesOf } from "./pieces.ts";

/** A lead from elsewhere is worth a few milliseconds: only this much of the latest memories is searched. */
const SEARCH_LIMIT = 8 * 1024 * 1024;
const SUFFIX = ".jsonl";

export function knownRepos(home: string): string[] {
  const files = namesIn(paths.memories(home)).filter((name) => name.endsWith(SUFFIX));
  return files.map((name) => name.slice(0, -SUFFIX.length));
}

/** A file's fingerprinter. Every writer re-keys the whole file before it appends, so the last line speaks for all. */
function readerIn(path: string): string | undefined {
  return linesOf(path)
    .map(({ text }) => decode(text)?.reader)
    .find(Boolean);
}

/** Another repository's memory, to be changed under the fingerprinter that it was written with. */
export function foreignMemory(home: string, repo: string, options: MemoryOptions): MemoryFile {
  const name = readerIn(paths.memory(home, repo)) ?? options.reader.name;
  return new MemoryFile(home, repo, { ...options, reader: { ...options.reader, name } });
}

/** Another repository's memory, for records that have today's keys. If it has other keys, its next use re-keys all. */
export function importingMemory(home: string, repo: string, options: MemoryOptions): MemoryFile {
  const isAlike = (readerIn(paths.memory(home, repo)) ?? options.reader.name) === options.reader.name;
  return new MemoryFile(
    home,
    repo,
    isAlike ? options : { ...options, reader: { name: "mixed", rekey: (same) => same } },
  );
}

/** Other repositories' scars for these errors, the latest first. */
export function scarsElsewhere(home: string, repo: string, fps: string[]): Scar[] {
  const files = knownRepos(home)
    .filter((other) => other !== repo)
    .map((other) => ({
      path: paths.memory(home, other),
      stats: statSync(paths.memory(home, other), { throwIfNoEntry: false }),
    }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  const scars: Scar[] = [];
  let searched = 0;
  for (const { path, stats } of files) {
    if (searched > SEARCH_LIMIT) break;
    searched += stats?.size ?? 0;
    scars.push(...fps.map(keys.scar).flatMap((key) => latest<Scar>(linesOf(path, `${keyNeedle(key)}"`), key) ?? []));
  }
  return scars.sort((a, b) => b.ms - a.ms);
}
