import { basename, extname } from "node:path";
import { isInPacks } from "../packs/commands.ts";
import { lists } from "../support/word-list.ts";
import { fields, type Git } from "./git.ts";
import { isByNameOnly, type Status } from "./status.ts";

const NAMED_FOR_SECRETS = /^\.?(?:secret|cred|local_settings)/i;

/** Whether a file's text may be kept, given its bytes. */
export type MayCopy = (path: string, bytes: Buffer | undefined) => boolean;

/** Those of some paths that git keeps in another form than the worktree has, as git-crypt and LFS do. */
export function filteredAmong(git: Git, paths: string[]): Set<string> {
  if (paths.length === 0) return new Set();
  const answer = fields(git(["check-attr", "-z", "--stdin", "filter"], `${paths.join("\0")}\0`));
  return new Set(answer.filter((_, at) => at % 3 === 0 && !lists("unspecified unset", answer[at + 2] ?? "")));
}

export function isPlainlySource(path: string, bytes: Buffer | undefined): boolean {
  const name = basename(path);
  if (bytes?.length === 0) return true;
  if (NAMED_FOR_SECRETS.test(name)) return false;
  const isScript = bytes?.toString("latin1", 0, 2) === "#!";
  return isScript || isInPacks("sources", name) || isInPacks("sources", extname(name));
}

/** No list of credential files is complete, so only what is tracked or plainly source is copied. */
export function copyRule(git: Git, status: Status, paths: string[]): MayCopy {
  const filtered = filteredAmong(git, paths);
  return (path, bytes) =>
    !filtered.has(path) &&
    !isByNameOnly(path, status) &&
    (status.dirty.get(path) !== "untracked" || isPlainlySource(path, bytes));
}
