import {
  accessSync,
  constants,
  existsSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, relative } from "node:path";
import { makeFolder } from "../support/files.ts";
import { messageOf, Refusal, reasonOf } from "../support/refusal.ts";
import { filteredAmong } from "./copyable.ts";
import { stateOf } from "./file-state.ts";
import { fields, type Git, GitUnavailable, gitIn } from "./git.ts";
import { findCheckout } from "./worktree.ts";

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
    findCheckout(root, existsSync) !== undefined &&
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

/** A function that makes a file again what it is now. */
function restorer(path: string): () => void {
  const state = stateOf(path);
  const isLink = state?.mode === "120000";
  const bytes = state && (isLink ? readlinkSync(path, "buffer") : readFileSync(path));
  return () => {
    if (stateOf(path)?.changed === state?.changed) return;
    rmSync(path, { force: true });
    if (!bytes) return;
    makeFolder(dirname(path), 0o777);
    if (isLink) symlinkSync(bytes, path);
    else writeFileSync(path, bytes, { mode: state.mode === "100755" ? 0o777 : 0o666 });
  };
}

/** Changes all of the patch's files, or none. git stops at the first file that it cannot write. */
export function applyPatch(root: string, patch: string): void {
  const restorers = pathsIn(root, patch).map((path) => restorer(`${root}/${path}`));
  try {
    apply(root, patch, []);
  } catch (fault) {
    for (const restore of restorers) restore();
    throw new Refusal(`nothing was changed: ${messageOf(fault)}`);
  }
}
