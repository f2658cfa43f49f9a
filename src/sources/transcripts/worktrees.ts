import { existsSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { contextAt } from "../../app/site.ts";
import { readForgotten } from "../../store/forgotten.ts";
import { findWorktree } from "../../workspace/worktree.ts";
import { PastMemory } from "./past-memory.ts";
import { PastWorktree } from "./past-worktree.ts";

interface Place {
  cwd: string;
  root: string;
}

/** The worktrees that transcripts name, each opened once. */
export class Worktrees {
  readonly memories = new Map<string, PastMemory>();
  readonly gone = new Set<string>();
  private readonly places = new Map<string, Place | undefined>();
  private readonly opened = new Map<string, PastWorktree>();

  constructor(private readonly store: string) {}

  /** A folder as a command in it sees it, and its worktree's root. Undefined for one that is gone. */
  placeOf(dir: string): Place | undefined {
    if (this.places.has(dir)) return this.places.get(dir);
    const cwd = existsSync(dir) ? realpathSync(dir) : undefined;
    const place = cwd ? { cwd, root: findWorktree(cwd, this.store, existsSync).root } : undefined;
    this.places.set(dir, place);
    return place;
  }

  /** The worktree in which a file lies, if any command has run there. */
  holding(path: string): [PastWorktree, path: string] | undefined {
    const dir = dirname(path);
    if (!existsSync(dir)) {
      const above = dir === path ? undefined : this.holding(dir);
      return above && [above[0], `${above[1]}/${basename(path)}`];
    }
    const real = `${realpathSync(dir)}/${basename(path)}`;
    const root = [...this.opened.keys()]
      .filter((each) => real.startsWith(`${each}/`))
      .sort()
      .at(-1);
    const worktree = root === undefined ? undefined : this.opened.get(root);
    return worktree && [worktree, real];
  }

  async at(root: string): Promise<PastWorktree> {
    const known = this.opened.get(root);
    if (known) return known;
    const disk = await contextAt(
      root,
      () => {},
      () => {},
    );
    const { repo } = disk.workspace;
    const memory = this.memories.get(repo) ?? new PastMemory(disk.memory, readForgotten(this.store, repo));
    const worktree = new PastWorktree(disk, memory);
    this.memories.set(repo, memory);
    this.opened.set(root, worktree);
    return worktree;
  }
}
