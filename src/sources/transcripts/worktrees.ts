import { existsSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { contextAt } from "../../app/site.ts";
import { readForgotten } from "../../store/forgotten.ts";
import { findWorktree } from "../../workspace/worktree.ts";
import { PastMemory } from "./past-memory.ts";
import { PastWorktree } from "./past-worktree.ts";

/** The worktrees that transcripts name, each opened once. */
export class Worktrees {
  readonly memories = new Map<string, PastMemory>();
  readonly gone = new Set<string>();
  private readonly roots = new Map<string, string | undefined>();
  private readonly opened = new Map<string, PastWorktree>();

  constructor(private readonly store: string) {}

  /** Undefined for a folder that is gone. */
  rootOf(dir: string): string | undefined {
    if (!this.roots.has(dir))
      this.roots.set(dir, existsSync(dir) ? findWorktree(realpathSync(dir), this.store, existsSync).root : undefined);
    return this.roots.get(dir);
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
