import { rmdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { keepFailedRuns, type OpenFailure } from "../learning/open-failure.ts";
import type { OpenFailures } from "../learning/ports.ts";
import {
  errorCode,
  ifPresent,
  isOlderThan,
  isTemporary,
  namesIn,
  parseObject,
  readIfPresent,
  replaceFile,
  sweepTemporaries,
} from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { believed } from "./clock.ts";
import { FORMAT_VERSION, paths, treeId } from "./layout.ts";
import { listOpenRoots } from "./open-roots.ts";

const WRITE_TRIES = 5;

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch (fault) {
    if (!["ENOTEMPTY", "ENOENT", "EEXIST"].includes(errorCode(fault) ?? "")) throw fault;
  }
}

/** Removes a worktree's expired failures, and returns the others. A file's time is when it expires. */
function sweep(folder: string): string[] {
  sweepTemporaries(folder);
  const live = namesIn(folder).filter((name) => {
    const expired = !isTemporary(name) && isOlderThan(`${folder}/${name}`, 0);
    if (expired) rmSync(`${folder}/${name}`, { force: true });
    return !expired && !isTemporary(name);
  });
  // A run that finds no folder knows at once that nothing is open.
  if (live.length === 0) removeIfEmpty(folder);
  return live.map((name) => `${folder}/${name}`);
}

function read(path: string): OpenFailure | undefined {
  const { v, ...failure } = parseObject(readIfPresent(path)?.toString()) ?? {};
  const whole = v === FORMAT_VERSION && Array.isArray(failure.marks) && Array.isArray(failure.errors);
  return whole ? (failure as unknown as OpenFailure) : undefined;
}

/** A worktree's open failures, one file each. */
export class OpenFailureFiles implements OpenFailures {
  private readonly folder: string;
  private readonly looks: string;

  constructor(
    private readonly home: string,
    private readonly root: string,
    private readonly windowMs: number,
  ) {
    this.folder = paths.open(home, treeId(root));
    this.looks = paths.openLooks(home, treeId(root));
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
    // Worktrees that are never used again would otherwise keep their copies of files for good.
    for (const tree of namesIn(paths.allOpen(this.home))) {
      if (paths.open(this.home, tree) !== this.folder) sweep(paths.open(this.home, tree));
    }
    const text = JSON.stringify({ v: FORMAT_VERSION, ...failure });
    const write = (): boolean => {
      if (failure.marks.some(({ attempt }) => attempt.job.role === "look"))
        replaceFile(`${this.looks}/${basename(path)}`, "", { time: expires });
      replaceFile(path, text, { time: expires });
      listOpenRoots(this.home, this.root);
      return true;
    };
    // Another borg may remove the folder, while it is empty, between its making and the write.
    for (let tries = 1; tries < WRITE_TRIES; tries++) if (ifPresent(write)) return;
    write();
  }

  close(shape: string, place: string | null): void {
    for (const folder of [this.folder, this.looks]) {
      rmSync(`${folder}/${basename(this.pathOf(shape, place))}`, { force: true });
      removeIfEmpty(folder);
    }
    listOpenRoots(this.home);
  }

  private pathOf(shape: string, place: string | null): string {
    return `${this.folder}/${hash64(JSON.stringify([shape, place]))}.json`;
  }
}

/** Closes, in every worktree, the failures that `matches` picks. */
export function dropOpenFailures(home: string, matches: (failure: OpenFailure) => boolean): void {
  for (const tree of namesIn(paths.allOpen(home))) {
    for (const path of sweep(paths.open(home, tree))) {
      const failure = read(path);
      if (failure && matches(failure)) rmSync(path, { force: true });
    }
    removeIfEmpty(paths.open(home, tree));
  }
  listOpenRoots(home);
}
