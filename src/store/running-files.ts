import { existsSync, rmSync } from "node:fs";
import type { Entry } from "../learning/journal.ts";
import { isTemporary, namesIn, parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";
import { isDead, ownLineage, pidSpace } from "./liveness.ts";
import { keepWithinCaps, sweep } from "./open-folders.ts";

/** What a shell or a wrapper is running. */
export interface Running {
  /** The entries hold for as long as this process lives. */
  pid: number;
  entries: Entry[];
  /** How far a shell's notes have been taken in. */
  position?: number;
}

function read(path: string): (Running & { space: string }) | undefined {
  const { v, ...running } = parseObject(readIfPresent(path)?.toString()) ?? {};
  const whole = v === FORMAT_VERSION && Array.isArray(running.entries) && Number(running.pid) > 0;
  return whole ? (running as unknown as Running & { space: string }) : undefined;
}

/** The commands that were started in a worktree while a failure was open, and have not ended. They expire as failures do. */
export class RunningFiles {
  private readonly folder: string;

  constructor(
    private readonly home: string,
    tree: string,
    private readonly windowMs: number,
  ) {
    this.folder = paths.running(home, tree);
  }

  get(owner: string): Running | undefined {
    return read(this.pathOf(owner));
  }

  put(owner: string, running: Running): void {
    const text = JSON.stringify({ v: FORMAT_VERSION, space: pidSpace(), ...running });
    const path = this.pathOf(owner);
    const isNew = !existsSync(path);
    replaceFile(path, text, { time: new Date(Date.now() + this.windowMs) });
    if (isNew) keepWithinCaps(this.home, path);
  }

  remove(owner: string): void {
    rmSync(this.pathOf(owner), { force: true });
  }

  /** What this process runs within, such as a script or a nested shell, is no service to it. */
  entries(): Entry[] {
    return namesIn(this.folder).flatMap((name) => {
      const running = isTemporary(name) ? undefined : read(`${this.folder}/${name}`);
      if (!running?.entries.length || running.space !== pidSpace()) return [];
      return isDead(running.pid) || ownLineage().includes(running.pid) ? [] : running.entries;
    });
  }

  private pathOf(owner: string): string {
    return `${this.folder}/${hash64(owner)}.json`;
  }
}

/** Takes commands out of a worktree's files. A shell's position stays, or its notes would be taken in again. */
export function eraseRunning(home: string, tree: string, matches: (entry: Entry) => boolean): void {
  for (const { path, expires } of sweep(paths.running(home, tree))) {
    const running = read(path);
    if (!running?.entries.some(matches)) continue;
    const entries = running.entries.filter((entry) => !matches(entry));
    replaceFile(path, JSON.stringify({ v: FORMAT_VERSION, ...running, entries }), { time: new Date(expires) });
  }
}
