import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { readIfPresent } from "../support/files.ts";
import { isEscaped, onDisk } from "./file-names.ts";
import { stateOf } from "./file-state.ts";
import { fields, type Git } from "./git.ts";
import { gitFolder } from "./git-folders.ts";
import { mayHaveUnwatched } from "./index-flags.ts";

/** Small ignored files whose change is a likely fix. */
const SETTINGS_FILE = /(?:^|\/)(?:\.env(?:\.[^/]+)?|\.envrc|[^/]*\.local\.[^/]+)$/;
/** What editors, interpreters and borg itself leave lying around. */
const LITTER =
  /(?:^|\/)(?:\.DS_Store|\.#[^/]*|#[^/]*#|\.[^/]*\.sw[a-p]|nohup\.out)$|~$|(?:^|\/)__pycache__\/|^\.borg\//;

/** How many space-separated fields precede the path, for each kind of line of `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1, "!": 1 };
/** A submodule that is at its recorded commit, but has changes inside. */
const ONLY_INNER_CHANGES = /^1 \.M S\./;
const INNER_CHANGES = /^1 .. S.(?:M|.U)/;
/** With more untracked repositories than this, the worktree is a folder of projects, and they are no part of it. */
const MOST_NESTED = 4;

/** `settings` are ignored by git, and `inner` files lie in a submodule or a repository of their own. */
export type Dirt = "changed" | "untracked" | "settings" | "inner";

export interface Status {
  /** Null before the first commit. */
  head: string | null;
  /** Every path that may differ from that commit. */
  dirty: Map<string, Dirt>;
  /** Tracked files that a sparse checkout leaves out. */
  absent: Set<string>;
}

/** Whether a file's edits are known only by its name, because no patch to this repository could hold them. */
export function isByNameOnly(path: string, { dirty }: Status): boolean {
  return dirty.get(path) === "settings" || dirty.get(path) === "inner" || isEscaped(path);
}

/** The files that git has been told not to look at: skip-worktree and assume-unchanged. */
function unwatched(git: Git, root: string): string[] {
  if (!mayHaveUnwatched(readIfPresent(`${gitFolder(root)}/index`))) return [];
  const listing = git(["ls-files", "-v", "-z"]);
  // Nearly always there are none, and splitting a large index takes milliseconds.
  if (!/(?:^|\0)[Sa-z] /.test(listing.toString("latin1"))) return [];
  return fields(listing).flatMap((line) => (/^[Sa-z]/.test(line) ? line.slice(2) : []));
}

function addUnwatched(status: Status, paths: string[], root: string): void {
  const folders = new Map<string, boolean>();
  for (const path of paths) {
    const folder = dirname(path);
    if (!folders.has(folder)) folders.set(folder, existsSync(onDisk(`${root}/${folder}`)));
    if (folders.get(folder) && stateOf(`${root}/${path}`)) status.dirty.set(path, "changed");
    else status.absent.add(path);
  }
}

export function readStatus(git: Git, root: string, skip: (path: string) => boolean): Status {
  const status: Status = { head: null, dirty: new Map(), absent: new Set() };
  const submodules: string[] = [];
  const nested: string[] = [];
  const flags = ["--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all", "--ignored=matching"];
  for (const line of fields(git(["status", "--porcelain=v2", "-z", "--ignore-submodules=none", ...flags]))) {
    const kind = line[0] ?? "";
    if (kind === "#") {
      status.head = /^# branch\.oid ([0-9a-f]+)$/.exec(line)?.[1] ?? status.head;
      continue;
    }
    const before = FIELDS_BEFORE_PATH[kind] ?? 1;
    const path = before === 1 ? line.slice(2) : line.split(" ").slice(before).join(" ");
    if (LITTER.test(path) || skip(path)) continue;
    if (INNER_CHANGES.test(line)) submodules.push(`${path}/`);
    // A path that ends in a slash is an ignored folder, another worktree, or a repository of its own.
    if (kind === "?" && path.endsWith("/") && existsSync(`${root}/${path}.git/HEAD`)) nested.push(path);
    if (path.endsWith("/") || ONLY_INNER_CHANGES.test(line) || (kind === "!" && !SETTINGS_FILE.test(path))) continue;
    status.dirty.set(path, kind === "!" ? "settings" : kind === "?" ? "untracked" : "changed");
  }
  addUnwatched(status, unwatched(git, root), root);
  for (const folder of [...submodules, ...(nested.length <= MOST_NESTED ? nested : [])]) {
    const inside: Git = (args, input) => git(["-C", folder, ...args], input);
    for (const path of readStatus(inside, `${root}/${folder}`, (path) => skip(folder + path)).dirty.keys())
      status.dirty.set(folder + path, "inner");
  }
  return status;
}
