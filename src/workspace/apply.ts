import { accessSync, constants, cpSync, existsSync, renameSync, unlinkSync } from "node:fs";
import { dirname, relative } from "node:path";
import { giveToFolderOwner, ifPresent, temporaryBeside } from "../support/files.ts";
import { messageOf, Refusal, reasonOf } from "../support/refusal.ts";
import { filteredAmong } from "./copyable.ts";
import { stateOf } from "./file-state.ts";
import { fields, type Git, GitUnavailable, gitIn } from "./git.ts";
import { isGitRoot } from "./worktree.ts";

/** A person is waiting for this, not a wrapped command. */
const BUDGET_MS = 30_000;

function gitAt(root: string): Git {
  return gitIn(root, { leftMs: BUDGET_MS });
}

function apply(root: string, patch: string, flags: string[]): Buffer {
  // Without --unidiff-zero, a change near the start or the end of a file could not have moved.
  return gitAt(root)(["apply", "--whitespace=nowarn", "--unidiff-zero", ...flags, "-"], patch);
}

function pathsIn(root: string, patch: string): string[] {
  return fields(apply(root, patch, ["--numstat", "-z"]))
    .map((line) => line.replace(/^\S+\t\S+\t/, ""))
    .filter(Boolean);
}

export function holdsFiltered(root: string, paths: string[]): boolean {
  return (
    isGitRoot(root, existsSync) &&
    filteredAmong(
      gitAt(root),
      paths.filter((path) => !/^(?:\/|\.\.\/)/.test(path)),
    ).size > 0
  );
}

/** git replaces a file rather than writing to it, so its folder is what must be writable. */
function writeProblem(root: string, path: string): string | undefined {
  let folder = dirname(`${root}/${path}`);
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
    return undefined;
  } catch (fault) {
    return `the folder ${relative(root, folder) || "."} cannot be written (${reasonOf(fault)})`;
  }
}

/** Why a patch cannot be applied, or undefined if it can. git refuses paths outside the worktree and inside `.git`. */
export function patchProblem(root: string, patch: string): string | undefined {
  try {
    apply(root, patch, ["--check"]);
    const paths = pathsIn(root, patch);
    if (holdsFiltered(root, paths)) return "the patch changes a file that is under a git filter";
    return paths.map((path) => writeProblem(root, path)).find(Boolean);
  } catch (fault) {
    if (!(fault instanceof GitUnavailable)) throw fault;
    return `the patch no longer applies (${fault.message.replace(/^git apply: (?:error: )?/, "").split("\n")[0]})`;
  }
}

/** Puts a copy of a file aside, and returns what puts it back. That is a rename, which needs no room on the disk. */
function keepAside(path: string, copy: string): () => void {
  const state = stateOf(path);
  if (state) {
    cpSync(path, copy, { preserveTimestamps: true, verbatimSymlinks: true });
    giveToFolderOwner(copy);
  }
  return () => {
    if (stateOf(path)?.changed === state?.changed) return;
    if (state) renameSync(copy, path);
    else unlinkSync(path);
  };
}

/** Changes all of the patch's files, or none. git removes a file before it writes it, and stops at the first fault. */
export function applyPatch(root: string, patch: string): void {
  const files = pathsIn(root, patch).map((path) => ({
    path: `${root}/${path}`,
    copy: temporaryBeside(`${root}/${path}`),
  }));
  const restorers: (() => void)[] = [];
  try {
    for (const { path, copy } of files) restorers.push(keepAside(path, copy));
    apply(root, patch, []);
  } catch (fault) {
    for (const restore of restorers) restore();
    throw new Refusal(`nothing was changed: ${messageOf(fault)}`);
  } finally {
    for (const { copy } of files) ifPresent(() => unlinkSync(copy));
  }
}
