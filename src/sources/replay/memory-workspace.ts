import { posix } from "node:path";
import type { Job } from "../../command/job.ts";
import type { JobLocation } from "../../learning/episodes/attempt.ts";
import { editsToList } from "../../learning/episodes/named-files.ts";
import type { ReadFile } from "../../learning/fix/patch.ts";
import type { Edits, EditsQuery, Workspace } from "../../learning/ports.ts";
import { patchesOf, type Side } from "../../workspace/patch.ts";
import type { EditEvent } from "./history.ts";
import { ROOT } from "./tools.ts";

const MODE = "100644";

type Files = Record<string, string>;

function sideOf(text: string | undefined): Side {
  return text === undefined ? null : { mode: MODE, copy: { text, masked: false } };
}

/** A worktree that exists only as a history's edits. It is one package, and commands write nothing in it. */
export class MemoryWorkspace implements Workspace {
  readonly root = ROOT;
  readonly tree: string;
  private readonly files: Map<string, string>;
  private readonly unknown = new Set<string>();
  private readonly changed = new Map<string, number>();

  constructor(
    readonly repo: string,
    files: Files,
  ) {
    this.tree = repo;
    this.files = new Map(Object.entries(files));
  }

  write({ path, text, ms, unknown }: EditEvent): void {
    if (unknown) this.unknown.add(path);
    this.files.set(path, text);
    this.changed.set(path, ms);
  }

  readonly read: ReadFile = (path) => {
    const text = this.files.get(path);
    return text === undefined ? undefined : { text, mode: MODE };
  };

  readonly exists = (path: string): boolean => [...this.files.keys()].some((file) => `${file}/`.startsWith(`${path}/`));

  locate({ cd }: Job): JobLocation {
    return { dir: posix.normalize(cd), place: "." };
  }

  snapshot(): Files {
    return Object.fromEntries(this.files);
  }

  editsSince(snapshot: unknown, { mentions, since }: EditsQuery): Edits {
    const before = new Map(Object.entries(snapshot as Files));
    const changed = [...this.files.keys()].filter((path) => before.get(path) !== this.files.get(path));
    const isRecent = (path: string): boolean => (this.changed.get(path) ?? since) >= since;
    const listed = editsToList(changed, mentions, isRecent);
    const withheld = { mode: MODE, copy: undefined };
    const edits = listed.map((path) =>
      this.unknown.has(path)
        ? { path, before: withheld, after: withheld }
        : { path, before: sideOf(before.get(path)), after: sideOf(this.files.get(path)) },
    );
    return {
      files: patchesOf(edits).map((edit) => ({ ...edit, changed: this.changed.get(edit.path) ?? null })),
      unlisted: changed.filter(isRecent).length - listed.filter(isRecent).length,
      moved: null,
    };
  }
}
