import { likeliestFirst, type Mentions } from "../learning/episodes/named-files.ts";
import type { Mask } from "../secrets/mask.ts";
import { copyRule } from "./copyable.ts";
import { bytesOf, type Copy, copyOf, type FileState, stateOf } from "./file-state.ts";
import type { Git } from "./git.ts";
import type { Dirt, Status } from "./status.ts";

const EXAMINED_FILES = 300;
const EXAMINED_BYTES = 8 * 1024 * 1024;
const COPY_LIMIT = 128 * 1024;
const ALL_COPIES_LIMIT = 512 * 1024;

export interface DirtyFile extends FileState {
  /** A keyed hash of the contents. */
  print?: string;
  copy?: Copy;
}

/** A worktree at a failure: a commit, and the files that differed from it. */
export interface Snapshot {
  ms: number;
  head: string | null;
  /** Null for a deleted file. */
  files: [path: string, file: DirtyFile | null][];
  /** Dirty files beyond the limits. Their change time will tell whether they changed since. */
  others: string[];
}

export interface Tools {
  root: string;
  print(text: string): string;
  mask: Mask;
}

export function printOf(bytes: Buffer | undefined, { print }: Tools): string | undefined {
  return bytes && print(bytes.toString("latin1"));
}

export function takeSnapshot(status: Status, ms: number, mentions: Mentions, git: Git, tools: Tools): Snapshot {
  const { head, dirty } = status;
  const ofKind = (kind: Dirt): string[] => [...dirty.keys()].filter((path) => dirty.get(path) === kind);
  // Among thousands of untracked files, those that people write lie near the top.
  const untracked = ofKind("untracked").sort((a, b) => a.length - b.length);
  const all = [...ofKind("settings"), ...ofKind("changed"), ...ofKind("inner"), ...untracked];
  const mayCopy = copyRule(git, status, all.slice(0, EXAMINED_FILES));
  const files: Snapshot["files"] = [];
  let read = 0;
  let copied = 0;
  for (const path of likeliestFirst(all.slice(0, EXAMINED_FILES), mentions)) {
    const state = stateOf(`${tools.root}/${path}`);
    const bytes = state && read < EXAMINED_BYTES ? bytesOf(`${tools.root}/${path}`, state) : undefined;
    const size = bytes?.length ?? 0;
    const wanted = mayCopy(path, bytes) && size <= COPY_LIMIT && copied + size <= ALL_COPIES_LIMIT;
    const copy = wanted ? copyOf(path, bytes, tools.mask) : undefined;
    const print = printOf(bytes, tools);
    read += size;
    copied += copy ? size : 0;
    files.push([path, state && { ...state, ...(print ? { print } : {}), ...(copy ? { copy } : {}) }]);
  }
  return { ms, head, files, others: all.slice(EXAMINED_FILES) };
}
