import { READ_LIMIT } from "./file-state.ts";
import { fields, type Git } from "./git.ts";

const REFLOG_DEPTH = 200;
/** All that Jujutsu says in the reflog, whether it has made a commit or gone to another. */
const BY_JUJUTSU = "export from jj";

export interface Blob {
  mode: string;
  /** Undefined if it is too large, or a submodule. */
  bytes: Buffer | undefined;
}

/** The paths that differ between two commits. Null stands for the time before the first. */
export function committedBetween(git: Git, from: string | null, to: string | null): string[] {
  if (from === to) return [];
  if (!from || !to) return fields(git(["ls-tree", "-r", "-z", "--name-only", from ?? to ?? ""]));
  return fields(git(["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to]));
}

/** Some files as a commit has them. */
export function blobsAt(git: Git, commit: string | null, paths: string[]): Map<string, Blob> {
  if (!commit || paths.length === 0) return new Map();
  const entries = fields(git(["ls-tree", "-z", "-l", commit, "--", ...paths])).map((line) => {
    const [mode = "", type, id, size] = line.slice(0, line.indexOf("\t")).split(/ +/);
    return {
      path: line.slice(line.indexOf("\t") + 1),
      mode,
      id,
      size: Number(size),
      wanted: type === "blob" && Number(size) <= READ_LIMIT,
    };
  });
  const ids = entries.filter(({ wanted }) => wanted).map(({ id }) => `${id}\n`);
  const output = ids.length > 0 ? git(["cat-file", "--batch"], ids.join("")) : Buffer.alloc(0);
  const blobs = new Map<string, Blob>();
  let at = 0;
  for (const { path, mode, size, wanted } of entries) {
    // Each blob comes after a line of its own, and is followed by a newline.
    const start = output.indexOf(10, at) + 1;
    blobs.set(path, { mode, bytes: wanted ? output.subarray(start, start + size) : undefined });
    if (wanted) at = start + size + 1;
  }
  return blobs;
}

function movePhrase(action: string): string | undefined {
  const target = /^checkout: moving from \S+ to (\S+)/.exec(action)?.[1];
  if (target)
    return /^[0-9a-f]{7,}$|[~^]/.test(target) ? "checking out another commit" : `switching to branch ${target}`;
  if (action === BY_JUJUTSU) return "moving to another change";
  if (action.startsWith("pull")) return "a git pull";
  if (action.startsWith("rebase")) return "a rebase";
  const merged = /^merge (\S+):/.exec(action)?.[1];
  return merged && `merging ${merged}`;
}

export interface Move {
  phrase: string;
  /** The files of commits made here in the meantime, which the move did not bring. */
  own: string[];
}

/** The branch switch or pull by which HEAD came from a commit to where it is. Undefined if it only gained commits. */
export function moveSince(git: Git, { head: from, ms }: { head: string | null; ms: number }): Move | undefined {
  const format = "--format=%H%n%ct%n%ce%n%ge%n%gs";
  const log = git(["log", "-g", "-z", "--no-show-signature", `-n${REFLOG_DEPTH}`, format, "HEAD", "--"]);
  const entries = fields(log).map((entry) => {
    const [commit, seconds, committer, mover, action = ""] = entry.split("\n");
    const isFresh = committer === mover && Number(seconds) >= Math.floor(ms / 1000);
    return { commit, action, isMadeHere: action === BY_JUJUTSU ? isFresh : /^commit(?! \(merge)/.test(action) };
  });
  const reached = entries.findIndex(({ commit }) => commit === from);
  const moves = entries
    .slice(0, reached < 0 ? undefined : reached)
    .filter(({ commit }, index) => commit !== entries[index + 1]?.commit);
  const phrase = moves.map(({ action }) => movePhrase(action)).find(Boolean);
  if (!phrase) return undefined;
  const commits = moves.filter(({ isMadeHere }) => isMadeHere).map(({ commit }) => `${commit}\n`);
  const diff = ["diff-tree", "--stdin", "-r", "-z", "--root", "--name-only", "--no-commit-id"];
  return { phrase, own: commits.length > 0 ? fields(git(diff, commits.join(""))) : [] };
}
