import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Aliases } from "../store/aliases.ts";
import { folderId, repoId } from "../store/layout.ts";
import { ifPresent, namesIn } from "../support/files.ts";
import { type Budget, type Git, gitIn, unlessUnavailable } from "./git.ts";
import { commonFolder } from "./git-folders.ts";

export interface Identifying {
  aliases: Aliases;
  budget: Budget;
  /** A checkout turned out to be of a known repository: what it has learned belongs there. */
  merge(from: string, into: string): void;
  onFault(fault: unknown): void;
}

/** Follows a folder through a move, and tells it from a new one that got its inode. */
function folderStamp(folder: string): string {
  const stats = ifPresent(() => statSync(folder, { bigint: true }));
  return `folder ${stats?.ino} ${stats?.birthtimeNs || folder}`;
}

function mayHaveCommits(common: string): boolean {
  return (
    namesIn(`${common}/refs/heads`).length > 0 ||
    ["packed-refs", "reftable", "logs"].some((name) => existsSync(`${common}/${name}`))
  );
}

/** `example.com/acme/ledger`, however the URL is spelled. */
export function remoteName(url: string): string {
  return url
    .replace(/^\w+:\/\//, "")
    .replace(/^[^/]*@/, "")
    .replace(/:(?:\d+\/)?/, "/")
    .replace(/(?:\.git)?\/*$/, "")
    .toLowerCase();
}

function remoteKey(url: string, root: string): string {
  const path = url.replace(/^file:\/\//, "");
  return /^[/.]/.test(path) ? folderStamp(commonFolder(resolve(root, path))) : `remote ${remoteName(url)}`;
}

/** What a checkout shares with its clones: the first commit, or for a shallow or very long history, the remote. */
function sharedKeys(root: string, common: string, git: Git, onFault: Identifying["onFault"]): string[] {
  const ask = (...args: string[]): string | undefined =>
    unlessUnavailable(() => git(args).toString().trim(), onFault) || undefined;
  const url = ask("config", "--default=", "--get", "remote.origin.url");
  const first = existsSync(`${common}/shallow`)
    ? undefined
    : ask("rev-list", "--max-parents=0", "--first-parent", "HEAD", "--");
  return [...(first ? [`commit ${first}`] : []), ...(url ? [remoteKey(url, root)] : [])];
}

function identifyAnew(root: string, common: string, guess: string | undefined, how: Identifying): string {
  const { aliases, budget } = how;
  const stamp = folderStamp(common);
  const keys = mayHaveCommits(common) ? sharedKeys(root, common, gitIn(root, budget), how.onFault) : [];
  const lookUp = (): string | undefined => keys.map((key) => aliases.get(key)?.repo).find(Boolean);
  if (!guess && keys.length > 0 && !lookUp()) {
    // This may be a clone of a checkout that borg last saw before its first commit.
    for (const other of aliases.unborn()) if (existsSync(`${other}/.git`)) identify(other, how, true);
  }

  const repo = lookUp() ?? guess ?? repoId(root, keys[0] ?? stamp);
  // Before `git init`, the folder may have had a memory of its own.
  if (guess !== repo) how.merge(guess ?? folderId(root), repo);
  for (const key of keys) if (!aliases.get(key)) aliases.set(key, { repo });
  // A history too long to walk would cost the whole budget again on every run.
  aliases.set(stamp, keys.length > 0 || budget.leftMs < 1 ? { repo } : { repo, unborn: root });
  return repo;
}

/** The ID of a checkout's repository. git runs only for a checkout that borg has not seen with a commit. */
export function identify(root: string, how: Identifying, onlyIfSeen = false): string {
  const common = commonFolder(root);
  const seen = how.aliases.get(folderStamp(common));
  if (seen && (!seen.unborn || !mayHaveCommits(common))) return seen.repo;
  return !seen && onlyIfSeen ? "" : identifyAnew(root, common, seen?.repo, how);
}
