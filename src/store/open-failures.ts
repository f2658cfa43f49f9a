import { existsSync } from "node:fs";
import { keepFailedRuns, type OpenFailure } from "../learning/episodes/open-failure.ts";
import type { OpenFailures } from "../learning/ports.ts";
import { ifPresent, namesIn, parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { believed } from "./clock.ts";
import { FORMAT_VERSION, paths, treeId } from "./layout.ts";
import { keepWithinCaps, lookMarker, removeOpen, sweep } from "./open-folders.ts";
import { listOpenRoots } from "./open-roots.ts";

const WRITE_TRIES = 5;

function read(path: string): OpenFailure | undefined {
  const { v, ...failure } = parseObject(readIfPresent(path)?.toString()) ?? {};
  const whole = v === FORMAT_VERSION && Array.isArray(failure.marks) && Array.isArray(failure.errors);
  return whole ? (failure as unknown as OpenFailure) : undefined;
}

/** A worktree's open failures, one file each. */
export class OpenFailureFiles implements OpenFailures {
  private readonly folder: string;

  constructor(
    private readonly home: string,
    private readonly root: string,
    private readonly windowMs: number,
  ) {
    this.folder = paths.open(home, treeId(root));
  }

  any(): boolean {
    const isAny = sweep(this.folder).length > 0;
    listOpenRoots(this.home, this.root);
    return isAny;
  }

  get(shape: string, place: string | null): OpenFailure | undefined {
    const failure = read(this.pathOf(shape, place));
    return failure && keepFailedRuns(failure, ({ attempt }) => Date.now() - believed(attempt.ms) < this.windowMs);
  }

  put(failure: OpenFailure): void {
    const path = this.pathOf(failure.shape, failure.place);
    const expires = new Date(Math.max(...failure.marks.map(({ attempt }) => attempt.ms)) + this.windowMs);
    const isNew = !existsSync(path);
    const text = JSON.stringify({ v: FORMAT_VERSION, ...failure });
    const write = (): boolean => {
      if (failure.marks.some(({ attempt }) => attempt.job.role === "look"))
        replaceFile(lookMarker(path), "", { time: expires });
      replaceFile(path, text, { time: expires });
      if (isNew) keepWithinCaps(this.home, path);
      listOpenRoots(this.home, this.root);
      return true;
    };
    // Another borg may remove the folder, while it is empty, between its making and the write.
    for (let tries = 1; tries < WRITE_TRIES; tries++) if (ifPresent(write)) return;
    write();
  }

  close(shape: string, place: string | null): void {
    removeOpen(this.pathOf(shape, place));
    listOpenRoots(this.home);
  }

  private pathOf(shape: string, place: string | null): string {
    return `${this.folder}/${hash64(JSON.stringify([shape, place]))}.json`;
  }
}

/** Closes, in every worktree, the failures that `matches` picks. */
export function dropOpenFailures(home: string, matches: (failure: OpenFailure) => boolean): void {
  for (const tree of namesIn(paths.allOpen(home))) {
    for (const { path } of sweep(paths.open(home, tree))) {
      const failure = read(path);
      if (failure && matches(failure)) removeOpen(path);
    }
  }
  listOpenRoots(home);
}
