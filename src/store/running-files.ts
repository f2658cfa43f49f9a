import { rmSync } from "node:fs";
import type { Entry } from "../learning/journal.ts";
import { isTemporary, namesIn, parseObject, readIfPresent, replaceFile } from "../support/files.ts";
import { hash64 } from "../support/hash.ts";
import { FORMAT_VERSION, paths } from "./layout.ts";
import { isDead, ownLineage, pidSpace } from "./liveness.ts";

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
    home: string,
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
    replaceFile(this.pathOf(owner), text, { time: new Date(Date.now() + this.windowMs) });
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

  clear(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private pathOf(owner: string): string {
    return `${this.folder}/${hash64(owner)}.json`;
  }
}
