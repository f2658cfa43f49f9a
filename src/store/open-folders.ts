import { rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { errorCode, isTemporary, namesIn, sweepTemporaries } from "../support/files.ts";
import { paths } from "./layout.ts";

/** How many open failures are kept, and apart from them how many files of running commands. */
export const MOST_OPEN = { inWorktree: 100, inAll: 400, bytes: 64 * 1024 * 1024 };

/** A file under `open/`. Its time is when it expires. */
export interface OpenFile {
  path: string;
  expires: number;
  size: number;
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (fault) {
    if (!["ENOTEMPTY", "ENOENT", "EEXIST"].includes(errorCode(fault) ?? "")) throw fault;
  }
}

/** The empty file that says that a look could end the failure at this path. */
export function lookMarker(path: string): string {
  return `${dirname(path)}-looks/${basename(path)}`;
}

export function removeOpen(path: string): void {
  for (const each of [path, lookMarker(path)]) {
    rmSync(each, { force: true });
    // A run that finds no folder knows at once that nothing is open.
    removeIfEmpty(dirname(each));
  }
}

/** Removes a folder's expired files, and returns the others. */
export function sweep(folder: string): OpenFile[] {
  sweepTemporaries(folder);
  const live = namesIn(folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    const stats = isTemporary(name) ? undefined : statSync(path, { throwIfNoEntry: false });
    if (stats && stats.mtimeMs >= Date.now()) return { path, expires: stats.mtimeMs, size: stats.size };
    if (stats) removeOpen(path);
    return [];
  });
  if (live.length === 0) removeIfEmpty(folder);
  return live;
}

function removeSurplus(files: OpenFile[], spared: string): void {
  const counts = new Map<string, number>();
  let count = 0;
  let bytes = 0;
  const isSpared = ({ path }: OpenFile): number => Number(path === spared);
  for (const { path, size } of files.sort((a, b) => isSpared(b) - isSpared(a) || b.expires - a.expires)) {
    const beside = counts.get(dirname(path)) ?? 0;
    if (beside >= MOST_OPEN.inWorktree || count >= MOST_OPEN.inAll || bytes >= MOST_OPEN.bytes) removeOpen(path);
    else {
      counts.set(dirname(path), beside + 1);
      count++;
      bytes += size;
    }
  }
}

/** Removes, in every worktree, what has expired and the oldest beyond the caps, but never the file just written. */
export function keepWithinCaps(home: string, written: string): void {
  const folders = namesIn(paths.allOpen(home)).map((name) => ({ name, files: sweep(paths.open(home, name)) }));
  const ofKind = (kind: RegExp): OpenFile[] => folders.flatMap(({ name, files }) => (kind.test(name) ? files : []));
  removeSurplus(ofKind(/^[^-]+$/), written);
  removeSurplus(ofKind(/-running$/), written);
}
