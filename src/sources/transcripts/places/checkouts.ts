import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitIn, unlessUnavailable } from "../../../workspace/git.ts";
import { remoteName } from "../../../workspace/identity.ts";
import { findCheckout } from "../../../workspace/worktree.ts";
import type { Origin } from "../transcript.ts";

const GIT_BUDGET_MS = 5000;
const COMMIT = /^[0-9a-f]{40,64}$/;
/** A folder with more entries is no place for projects. */
const MOST_NEIGHBOURS = 500;

/** The nearest folder that exists, from this one up. */
export function survivorOf(path: string): string {
  return existsSync(path) || path === dirname(path) ? path : survivorOf(dirname(path));
}

/** A path without links, as far as it exists. */
export function realPathOf(path: string): string {
  const survivor = survivorOf(path);
  return join(realpathSync(survivor), path.slice(survivor.length));
}

/** Folders near a lost one may be anyone's, and one that cannot be read is only no candidate. */
function unlessClosed<Found>(search: () => Found[]): Found[] {
  try {
    return search();
  } catch {
    return [];
  }
}

/** `ledger` lies beside `ledger-rates`, and beside the `worktrees` that held `rates`. */
function checkoutsNear(survivor: string): string[] {
  return [survivor, dirname(survivor)].flatMap((parent) => {
    const names = unlessClosed(() => readdirSync(parent));
    const folders = names.length > MOST_NEIGHBOURS ? [] : names.map((name) => join(parent, name));
    return folders.filter((folder) => existsSync(`${folder}/.git/HEAD`));
  });
}

function deletedWorktrees(root: string): string[] {
  const folder = `${root}/.git/worktrees`;
  const links = unlessClosed(() => readdirSync(folder).map((name) => readFileSync(`${folder}/${name}/gitdir`, "utf8")));
  return links.flatMap((link) => (link.startsWith("/") && !existsSync(link.trim()) ? dirname(link) : []));
}

/** The checkouts of today, by what a session in a lost folder may know of them. */
export class Checkouts {
  private readonly byCommit = new Map<string, string>();
  private readonly byRemote = new Map<string, string>();
  /** Worktrees that were deleted without git's knowing, which it still lists. */
  readonly listed = new Map<string, string>();

  /** They are sought in the folders that exist, and near the lost ones. git is asked twice in each. */
  constructor(existing: string[], lost: (Origin & { folder: string })[]) {
    const near = [...new Set(lost.map(({ folder }) => survivorOf(folder)))].flatMap(checkoutsNear);
    const folders = [...existing, ...near].flatMap((dir) => unlessClosed(() => [realpathSync(dir)]));
    const roots = new Set(folders.flatMap((dir) => findCheckout(dir, existsSync) ?? []));
    const commits = new Set(lost.flatMap(({ commit = "" }) => (COMMIT.test(commit) ? commit : [])));
    const hasRemotes = lost.some(({ remote }) => remote);
    // The first wins, so it is added last.
    for (const root of [...roots].reverse()) {
      const git = gitIn(root, { leftMs: GIT_BUDGET_MS });
      const ask = (args: string[], input = ""): string =>
        unlessUnavailable(
          () => git(args, input).toString(),
          () => {},
        ) ?? "";
      const objects = commits.size > 0 ? ask(["cat-file", "--batch-check"], [...commits, ""].join("\n")) : "";
      for (const [, commit = ""] of objects.matchAll(/^(\w+) commit /gm)) this.byCommit.set(commit, root);
      const remotes = hasRemotes ? ask(["config", "--get-regexp", String.raw`^remote\..*\.url$`]) : "";
      for (const [, url = ""] of remotes.matchAll(/^\S+ (.+)/gm)) this.byRemote.set(remoteName(url), root);
      for (const worktree of deletedWorktrees(root)) this.listed.set(worktree, root);
    }
  }

  of({ commit = "", remote }: Origin): string | undefined {
    return this.byCommit.get(commit) ?? (remote ? this.byRemote.get(remoteName(remote)) : undefined);
  }
}
