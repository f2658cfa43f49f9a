import { existsSync } from "node:fs";
import { type FailedRun, keepFailedRuns, type OpenFailure } from "../learning/episodes/open-failure.ts";
import type { OpenFailures } from "../learning/ports.ts";
import { ifPresent, namesIn, parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { believed } from "./clock.ts";
import { FORMAT_VERSION, paths, treeId } from "./layout.ts";
import { keepWithinCaps, lookMarker, removeOpen, sweep } from "./open-folders.ts";
import { listOpenRoots } from "./open-roots.ts";

const WRITE_TRIES = 5;
/** A failed `ls` or `cat` is put right at once or never, and while it is open every other look takes the long way. */
const LOOK_WINDOW_MS = 10 * 60_000;

function isLook({ attempt }: FailedRun): boolean {
  return attempt.job.role === "look";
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
    if (isAny && existsSync(this.looks)) sweep(this.looks);
    listOpenRoots(this.home, this.root);
    return isAny;
  }

  get(shape: string, place: string | null): OpenFailure | undefined {
    const failure = read(this.pathOf(shape, place));
    return failure && keepFailedRuns(failure, (mark) => Date.now() - believed(mark.attempt.ms) < this.windowOf(mark));
  }

  put(failure: OpenFailure): void {
    const path = this.pathOf(failure.shape, failure.place);
    const looks = failure.marks.filter(isLook);
    const isNew = !existsSync(path);
    const text = JSON.stringify({ v: FORMAT_VERSION, ...failure });
    const write = (): boolean => {
      if (looks.length > 0) replaceFile(lookMarker(path), "", { time: this.expiryOf(looks) });
      replaceFile(path, text, { time: this.expiryOf(failure.marks) });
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

  private windowOf(mark: FailedRun): number {
    return isLook(mark) ? Math.min(this.windowMs, LOOK_WINDOW_MS) : this.windowMs;
  }

  private expiryOf(marks: FailedRun[]): Date {
    return new Date(Math.max(...marks.map((mark) => mark.attempt.ms + this.windowOf(mark))));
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
