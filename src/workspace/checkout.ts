import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Workspace } from "../learning/ports.ts";
import { editsSince } from "./edits.ts";
import { bytesOf, stateOf } from "./file-state.ts";
import { type Budget, gitIn, unlessUnavailable } from "./git.ts";
import { isInside, locate } from "./locate.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { readStatus, type Status } from "./status.ts";
import type { Worktree } from "./worktree.ts";

export interface CheckoutOptions {
  repo: string;
  store: string;
  budget: Budget;
  print(text: string): string;
  onFault(fault: unknown): void;
}

/** A worktree on disk, at one moment: git is asked for its status at most once. */
export function checkout({ root, tree, git: inGit }: Worktree, options: CheckoutOptions): Workspace {
  const { repo, budget, print, onFault } = options;
  const git = gitIn(root, budget);
  const store = `${relative(root, resolve(options.store))}/`;
  const opened = Date.now();
  let status: Status | undefined;

  function withStatus<Result>(work: (status: Status) => Result): Result | null {
    if (!inGit) return null;
    return unlessUnavailable(() => {
      status ??= readStatus(git, root, (path) => path.startsWith(store));
      return work(status);
    }, onFault);
  }

  return {
    repo,
    tree,
    root,
    locate: (job, cwd) => locate(job, cwd, root),
    snapshot: (mentions, mask) => withStatus((now) => takeSnapshot(now, opened, mentions, git, { root, print, mask })),
    editsSince(snapshot, query) {
      const tools = { root, print, mask: query.mask };
      return snapshot ? withStatus((now) => editsSince(snapshot as Snapshot, now, query, git, tools)) : null;
    },
    exists: (path) => existsSync(resolve(root, path)),
    read(path) {
      const file = resolve(root, path);
      const state = isInside(root, file) ? stateOf(file) : null;
      return state ? { text: bytesOf(file, state)?.toString() ?? "", mode: state.mode } : undefined;
    },
  };
}
