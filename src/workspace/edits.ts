import { basename } from "node:path";
import type { Span } from "../learning/episodes/attempt.ts";
import { editsToList, isNamed } from "../learning/episodes/named-files.ts";
import type { Edits, EditsQuery } from "../learning/ports.ts";
import { copyRule } from "./copyable.ts";
import { bytesOf, copyOf, type FileState, stateOf } from "./file-state.ts";
import type { Git } from "./git.ts";
import { type Blob, blobsAt, committedBetween, moveSince } from "./history.ts";
import { type FileEdit, patchesOf } from "./patch.ts";
import { type DirtyFile, printOf, type Snapshot, type Tools } from "./snapshot.ts";
import { isByNameOnly, type Status } from "./status.ts";

function isDuring(state: Pick<FileState, "changed"> | null | undefined, spans: Span[]): boolean {
  return !!state && spans.some(({ start, ms }) => state.changed >= start && state.changed <= ms + 1);
}

function differs(path: string, before: DirtyFile | null, now: FileState | null, tools: Tools): boolean {
  if (!before || !now) return before !== now;
  if (before.mode !== now.mode || before.size !== now.size) return true;
  if (before.changed === now.changed) return false;
  return !before.print || before.print !== printOf(bytesOf(`${tools.root}/${path}`, now), tools);
}

/** With `core.fileMode` off, the worktree's executable bits mean nothing. */
function isIgnoredModeChange(before: string, now: string, git: Git): boolean {
  if (before === now || !before.startsWith("100") || !now.startsWith("100")) return false;
  return git(["config", "--bool", "--default", "true", "core.fileMode"]).toString().trim() === "false";
}

function withoutCopies({ path, before, after }: FileEdit): FileEdit {
  return { path, before: before && { ...before, copy: undefined }, after: after && { ...after, copy: undefined } };
}

/** The edit to a file that was clean at the failure, or undefined if it is as it was after all. */
function editOfClean(
  path: string,
  blob: Blob | undefined,
  state: FileState | null,
  git: Git,
  tools: Tools,
): FileEdit | undefined {
  const bytes = state ? bytesOf(`${tools.root}/${path}`, state) : undefined;
  const now = blob && state && isIgnoredModeChange(blob.mode, state.mode, git) ? { ...state, mode: blob.mode } : state;
  // With `core.autocrlf`, the worktree's copy had the line endings that it has now.
  const converted = blob?.bytes && bytes?.includes("\r\n") && !blob.bytes.includes("\r\n");
  const before = converted
    ? Buffer.from(blob.bytes?.toString("latin1").replaceAll("\n", "\r\n") ?? "", "latin1")
    : blob?.bytes;
  if (blob?.mode === now?.mode && (!now || (blob?.bytes && bytes?.equals(blob.bytes)))) return undefined;
  return {
    path,
    before: blob ? { mode: blob.mode, copy: copyOf(path, before, tools.mask) } : null,
    after: now && { mode: now.mode, copy: copyOf(path, bytes, tools.mask) },
  };
}

/** What a person changed between a snapshot and now. */
export function editsSince(snapshot: Snapshot, status: Status, query: EditsQuery, git: Git, tools: Tools): Edits {
  const examined = new Map(snapshot.files);
  const others = new Set(snapshot.others);
  const committed = committedBetween(git, snapshot.head, status.head);
  const move = committed.length > 0 && status.head ? moveSince(git, snapshot) : undefined;
  const own = new Set(move?.own);
  function isBrought(path: string): boolean {
    if (own.has(path) || status.dirty.has(path)) return false;
    const before = examined.get(path);
    // `jj new` turns what was dirty at the failure into a commit, and touches no file.
    return before === undefined || differs(path, before, stateOf(`${tools.root}/${path}`), tools);
  }
  const brought = new Set(move ? committed.filter(isBrought) : []);

  function isEdit(path: string): boolean {
    const before = examined.get(path);
    const now = stateOf(`${tools.root}/${path}`);
    if (before === undefined ? status.absent.has(path) : !differs(path, before, now, tools)) return false;
    const isTracked = (status.dirty.get(path) ?? "changed") === "changed";
    // An old file may only have come into view, as when a line leaves .gitignore.
    if (before === undefined && (others.has(path) || !isTracked) && now && now.changed < snapshot.ms) return false;
    // After `sed -i … &&`, a file that is tracked or named is rather that command's work than the job's.
    const couldWrite = ({ editing }: Span): boolean =>
      !editing || !(isTracked || isNamed(path, query.mentions) || editing.includes(basename(path)));
    const [current, earlier] = [[query.current].filter(couldWrite), query.earlier.filter(couldWrite)];
    const atStart = query.changedBefore[path] ?? 0;
    if (atStart > snapshot.ms && !isDuring({ changed: atStart }, earlier)) return true;
    // People also edit while a failing rerun is under way, so there only new files and earlier output are suspect.
    const wasOutput = isDuring(before, earlier);
    const spans = wasOutput || !isTracked ? [...current, ...earlier] : current;
    return now ? !isDuring(now, spans) : !wasOutput;
  }

  const candidates = new Set([...examined.keys(), ...others, ...status.dirty.keys(), ...committed]);
  const changed = [...candidates].filter((path) => !brought.has(path) && isEdit(path));
  const times = new Map(changed.map((path) => [path, stateOf(`${tools.root}/${path}`)?.changed ?? null]));
  const isRecent = (path: string): boolean => (times.get(path) ?? query.since) >= query.since;
  const counted = editsToList(changed, query.mentions, isRecent);
  const moved = brought.size > 0 ? (move?.phrase ?? null) : null;

  const blobs = blobsAt(
    git,
    snapshot.head,
    counted.filter((path) => !examined.has(path) && !others.has(path)),
  );
  const edits = counted.flatMap((path): FileEdit | [] => {
    const before = examined.get(path);
    const now = stateOf(`${tools.root}/${path}`);
    const withheld = { mode: "100644", copy: undefined };
    if (others.has(path) || isByNameOnly(path, status)) return { path, before: withheld, after: withheld };
    if (before === undefined) return editOfClean(path, blobs.get(path), now, git, tools) ?? [];
    // The copy is masked again: a secret may have become known since.
    const text = before?.copy && tools.mask(before.copy.text);
    const copy =
      before?.copy && text !== undefined
        ? { text, masked: before.copy.masked || text !== before.copy.text }
        : undefined;
    return {
      path,
      before: before && { mode: before.mode, copy },
      after: now && { mode: now.mode, copy: copyOf(path, bytesOf(`${tools.root}/${path}`, now), tools.mask) },
    };
  });
  const mayCopy = copyRule(git, status, counted);
  const kept = edits.map((edit) =>
    mayCopy(edit.path, edit.after?.copy && Buffer.from(edit.after.copy.text)) ? edit : withoutCopies(edit),
  );
  return {
    files: patchesOf(kept).map((edit) => ({ ...edit, changed: times.get(edit.path) ?? null })),
    unlisted: changed.filter(isRecent).length - counted.filter(isRecent).length,
    moved,
  };
}
