import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isInside } from "../../../workspace/locate.ts";
import { findCheckout, findWorktree, isGitRoot } from "../../../workspace/worktree.ts";
import type { Origin } from "../transcript.ts";
import { Checkouts, realPathOf, survivorOf } from "./checkouts.ts";

/** From a checkout's root: `.claude/worktrees/NAME`, `.worktrees/NAME`, `trees/NAME`. */
const INNER_WORKTREE = /^(?:\.[\w-]+\/)?\.?(?:worktrees?|trees|wt)\/[^/]+/;

/** Where a folder that a transcript names is today. */
export interface Place {
  dir: string;
  root: string;
  git: boolean;
  /** The root of its worktree then, without links. It is `root` unless the worktree has been removed. */
  was: string;
  /** That root as the transcript spells it. */
  spelled: string;
}

/** A session may begin below its worktree's root: `rates/api` is `api` in `rates`, if the checkout has an `api`. */
function rootOfLost(folder: string, top: string, checkout: string): string {
  let root = folder;
  if (basename(folder) === basename(checkout)) return root;
  for (let above = dirname(folder); isInside(top, above); above = dirname(above))
    if (existsSync(join(checkout, relative(above, folder)))) root = above;
  return root;
}

/** A home folder that is a checkout of dotfiles does not own the projects that were in it. */
function checkoutAround(path: string): string | undefined {
  const checkout = findCheckout(survivorOf(path), existsSync);
  return checkout === process.env.HOME ? undefined : checkout;
}

function innerWorktree(path: string, checkout: string): string | undefined {
  const [inner] = INNER_WORKTREE.exec(relative(checkout, path)) ?? [];
  // A removed worktree may leave ignored files behind, but a `worktrees/` that exists may be source.
  return inner && (inner.startsWith(".") || !existsSync(join(checkout, inner))) ? join(checkout, inner) : undefined;
}

/** Finds the folders of past sessions, through links and in place of worktrees that have been removed. */
export class Places {
  private readonly known = new Map<string, Place | undefined>();
  /** Each lost root's checkout of today, or null if it was a repository that is not here. */
  private readonly lost = new Map<string, string | null>();

  constructor(
    private readonly store: string,
    origins: Origin[],
  ) {
    const folders = Map.groupBy(origins, ({ folder }) => (folder?.startsWith("/") ? folder : "/"));
    const gone = [...folders].flatMap(([folder, sessions]) =>
      existsSync(folder) ? [] : sessions.map((origin) => ({ ...origin, folder: realPathOf(folder) })),
    );
    if (gone.length === 0) return;
    const checkouts = new Checkouts([".", ...folders.keys()].filter(existsSync), gone);
    for (const [root, checkout] of checkouts.listed) this.lost.set(root, checkout);
    // Roots come before the folders in them, and sessions that found their checkout before those that did not.
    const traced = gone.map((origin) => ({ origin, checkout: checkouts.of(origin) }));
    traced.sort((a, b) => a.origin.folder.length - b.origin.folder.length || Number(!a.checkout) - Number(!b.checkout));
    for (const { origin, checkout } of traced) if (!this.lostRootOf(origin.folder)) this.trace(origin, checkout);
  }

  /** Undefined for a folder that is gone and belongs to no checkout. */
  of(dir: string): Place | undefined {
    if (!this.known.has(dir)) this.known.set(dir, dir.startsWith("/") ? this.find(dir) : undefined);
    return this.known.get(dir);
  }

  private trace({ folder, root, remote }: Origin & { folder: string }, named: string | undefined): void {
    const around = checkoutAround(folder);
    const inner = around && innerWorktree(folder, around);
    const stated = root && !existsSync(root) ? realPathOf(root) : undefined;
    const checkout = named ?? (inner ? around : undefined);
    if (!checkout) {
      // A commit may have been rewritten since, but another remote is another repository.
      if (around && remote) this.lost.set(stated ?? folder, null);
    } else if (stated || inner || checkout !== around) {
      const survivor = survivorOf(folder);
      const top = inner ?? join(survivor, relative(survivor, folder).replace(/\/.*/, ""));
      this.lost.set(stated ?? rootOfLost(folder, top, checkout), checkout);
    }
  }

  private lostRootOf(path: string): string | undefined {
    return this.lost.has(path) ? path : path === dirname(path) ? undefined : this.lostRootOf(dirname(path));
  }

  private find(dir: string): Place | undefined {
    const real = realPathOf(dir);
    const around = checkoutAround(real);
    const lost = this.lostRootOf(real);
    const removed = lost ?? (around && innerWorktree(real, around));
    const living = existsSync(real)
      ? findWorktree(real, this.store, existsSync)
      : { root: around, git: !!around && isGitRoot(around, existsSync) };
    const root = lost ? this.lost.get(lost) : living.root;
    if (!root) return undefined;
    const was = removed ?? root;
    const below = real.slice(was.length);
    const spelled = dir.endsWith(below) ? dir.slice(0, dir.length - below.length) : was;
    return { dir: join(root, below), root, git: !!lost || living.git, was, spelled };
  }
}
