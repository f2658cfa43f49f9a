import { type Git, GitUnavailable, gitIn } from "./git.ts";

/** A person is waiting for this, not a wrapped command. */
const BUDGET_MS = 30_000;

function apply(root: string, patch: string, flags: string[]): void {
  const git: Git = gitIn(root, { leftMs: BUDGET_MS });
  // Without --unidiff-zero, a change near the start or the end of a file could not have moved.
  git(["apply", "--whitespace=nowarn", "--unidiff-zero", ...flags, "-"], patch);
}

/** Why a patch does not apply, or undefined if it does. git refuses paths outside the worktree and inside `.git`. */
export function patchProblem(root: string, patch: string): string | undefined {
  try {
    apply(root, patch, ["--check"]);
    return undefined;
  } catch (fault) {
    if (!(fault instanceof GitUnavailable)) throw fault;
    return fault.message.replace(/^git apply: (?:error: )?/, "").split("\n")[0];
  }
}

/** Changes all of the patch's files, or none. */
export function applyPatch(root: string, patch: string): void {
  apply(root, patch, []);
}
