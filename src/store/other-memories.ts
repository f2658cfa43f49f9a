import { statSync } from "node:fs";
import { keys, type MemoryRecord, type Scar } from "../learning/records.ts";
import { namesIn, readIfPresent } from "../support/files.ts";
import { parseContents } from "./contents.ts";
import { paths } from "./layout.ts";
import { latest, MemoryFile, type MemoryOptions, readerIn } from "./memory-file.ts";

/** A lead from elsewhere is worth a few milliseconds: only this much of the latest memories is searched. */
const SEARCH_LIMIT = 8 * 1024 * 1024;
const SUFFIX = ".jsonl";

export function knownRepos(home: string): string[] {
  const files = namesIn(paths.memories(home)).filter((name) => name.endsWith(SUFFIX));
  return files.map((name) => name.slice(0, -SUFFIX.length));
}

/** Another repository's records as they are stored: its settings, and so its fingerprints, may not be this one's. */
export function storedRecords(home: string, repo: string): MemoryRecord[] {
  return [...parseContents(readIfPresent(paths.memory(home, repo)) ?? Buffer.alloc(0), null).records.values()];
}

/** Another repository's memory, to be changed under the fingerprinter that it was written with. */
export function foreignMemory(home: string, repo: string, options: MemoryOptions): MemoryFile {
  const name = readerIn(readIfPresent(paths.memory(home, repo)) ?? Buffer.alloc(0)) ?? options.reader.name;
  return new MemoryFile(home, repo, { ...options, reader: { ...options.reader, name } });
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
  for (const { path } of files) {
    if (searched > SEARCH_LIMIT) break;
    const bytes = readIfPresent(path) ?? Buffer.alloc(0);
    searched += bytes.length;
    scars.push(...fps.flatMap((fp) => latest<Scar>(bytes, keys.scar(fp)) ?? []));
  }
  return scars.sort((a, b) => b.ms - a.ms);
}
