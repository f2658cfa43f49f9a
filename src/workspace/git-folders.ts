import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { ifPresent } from "../support/files.ts";

function linkIn(path: string): string | undefined {
  return ifPresent(() => readFileSync(path, "utf8").trim());
}

/** Where git keeps a worktree's own HEAD and index. A bare repository is that folder itself. */
export function gitFolder(root: string): string {
  const dotGit = `${root}/.git`;
  if (!statSync(dotGit, { throwIfNoEntry: false })?.isFile()) return existsSync(dotGit) ? dotGit : root;
  return resolve(root, linkIn(dotGit)?.replace(/^gitdir: /, "") ?? "");
}

/** The `.git` folder that all worktrees of a checkout share. */
export function commonFolder(root: string): string {
  const own = gitFolder(root);
  const common = linkIn(`${own}/commondir`);
  return common === undefined ? own : resolve(own, common);
}
