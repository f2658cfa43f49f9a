import { editsToList } from "../../learning/episodes/named-files.ts";
import type { Edits, EditsQuery, Workspace } from "../../learning/ports.ts";
import { holdsFiltered } from "../../workspace/apply.ts";
import { isPlainlySource } from "../../workspace/copyable.ts";
import { copyOf, READ_LIMIT } from "../../workspace/file-state.ts";
import { type FileEdit, patchesOf, type Side } from "../../workspace/patch.ts";
import { wholeTexts } from "./edits/whole-texts.ts";
import type { FileChange, Texts } from "./transcript.ts";

const MODE = "100644";
const WITHHELD: Side = { mode: MODE, copy: undefined };
const MOST_EDITS = 500;
/** Of a worktree's edits, only the latest keep their texts. */
const MOST_TEXTS = 20;

/** A path from the root, or null for a command that may have changed any file. */
type Change = Pick<FileChange, "ms" | "shown"> & { path: string | null };

function isLarge({ shown = [] }: Change): boolean {
  const sizeOf = (side: "before" | "after"): number =>
    [shown]
      .flat()
      .flatMap((piece) => piece[side] ?? [])
      .reduce((size, text) => size + text.length, 0);
  return sizeOf("before") > READ_LIMIT || sizeOf("after") > READ_LIMIT;
}

/** A worktree as it was, as far as transcripts show its edits. Where jobs run is taken from the checkout of today. */
export class PastWorkspace implements Workspace {
  readonly repo: string;
  readonly root: string;
  readonly locate: Workspace["locate"];
  readonly exists: Workspace["exists"];
  private changes: Change[] = [];
  private count = 0;
  private readonly edited = new Set<string | null>();
  private readonly filtered = new Map<string, boolean>();

  constructor(
    private readonly today: Workspace,
    readonly tree: string,
  ) {
    ({ repo: this.repo, root: this.root, locate: this.locate, exists: this.exists } = today);
  }

  /** Today's text of a file that was edited says nothing of whether a fix was in place then. */
  readonly read: Workspace["read"] = (path) => (this.edited.has(path) ? undefined : this.today.read(path));

  note(change: Change, isNeeded: boolean): void {
    this.edited.add(change.path);
    this.count++;
    this.changes = isNeeded
      ? [...this.changes.slice(1 - MOST_EDITS), isLarge(change) ? { ...change, shown: undefined } : change]
      : [];
    const old = this.changes.at(-MOST_TEXTS - 1);
    if (old) old.shown = undefined;
  }

  snapshot(): { count: number } {
    return { count: this.count };
  }

  editsSince(snapshot: unknown, { mentions, since, mask }: EditsQuery): Edits | null {
    const wanted = this.count - ((snapshot as { count: number } | null)?.count ?? Number.NaN);
    if (!(wanted <= this.changes.length)) return null;
    const changes = this.changes.slice(this.changes.length - wanted);
    const byPath = Map.groupBy(changes, ({ path }) => path);
    const timeOf = (path: string | null): number => byPath.get(path)?.at(-1)?.ms ?? 0;
    const isRecent = (path: string | null): boolean => timeOf(path) >= since;
    const listed = editsToList(
      [...byPath.keys()].filter((path) => path !== null),
      mentions,
      isRecent,
    );
    const edits = listed.map((path) => this.editOf(path, byPath.get(path) ?? [], mask));
    return {
      files: patchesOf(edits).map((edit) => ({ ...edit, changed: timeOf(edit.path) })),
      unlisted: [...byPath.keys()].filter(isRecent).length - listed.filter(isRecent).length,
      moved: null,
    };
  }

  private editOf(path: string, changes: Change[], mask: EditsQuery["mask"]): FileEdit {
    const texts = this.textsOf(path, changes);
    if (!texts || !this.mayCopy(path)) return { path, before: WITHHELD, after: WITHHELD };
    const side = (text: string | null): Side =>
      text === null ? null : { mode: MODE, copy: copyOf(path, Buffer.from(text), mask) };
    return { path, before: side(texts.before), after: side(texts.after) };
  }

  private textsOf(path: string, changes: Change[]): Texts | undefined {
    const [first, last] = [changes[0]?.shown, changes.at(-1)?.shown];
    if (!first || !last) return undefined;
    if (!Array.isArray(first) && !Array.isArray(last)) return { before: first.before, after: last.after };
    return Array.isArray(first) && changes.length === 1 ? wholeTexts(first, this.today.read(path)?.text) : undefined;
  }

  /** Whether git tracked a file then is not known, so only source is copied. */
  private mayCopy(path: string): boolean {
    if (!isPlainlySource(path, undefined)) return false;
    if (!this.filtered.has(path)) this.filtered.set(path, this.isFiltered(path));
    return !this.filtered.get(path);
  }

  private isFiltered(path: string): boolean {
    try {
      return holdsFiltered(this.root, [path]);
    } catch {
      return true;
    }
  }
}
