import { posix } from "node:path";
import type { Job } from "../command/job.ts";
import type { Whereabouts } from "../learning/attempt.ts";
import { editsThatCount } from "../learning/named-files.ts";
import type { Edits, EditsQuery, Workspace } from "../learning/ports.ts";
import { buildPatch, type Side } from "../workspace/patch.ts";
import { ROOT } from "./tools.ts";

type Files = Record<string, string>;

function sideOf(text: string | undefined): Side {
  return text === undefined ? null : { mode: "100644", copy: { text, masked: false } };
}

/** A worktree that exists only as a history's edits. It is one package, and commands write nothing in it. */
export class PaperWorkspace implements Workspace {
  readonly root = ROOT;
  readonly tree: string;
  private readonly files: Map<string, string>;

  constructor(
    readonly repo: string,
    files: Files,
  ) {
    this.tree = repo;
    this.files = new Map(Object.entries(files));
  }

  write(path: string, text: string): void {
    this.files.set(path, text);
  }

  read(path: string): string | undefined {
    return this.files.get(path);
  }

  locate({ cd }: Job): Whereabouts {
    return { dir: posix.normalize(cd), place: "." };
  }

  snapshot(): Files {
    return Object.fromEntries(this.files);
  }

  editsSince(snapshot: unknown, { mentions }: EditsQuery): Edits | null {
    const before = new Map(Object.entries(snapshot as Files));
    const changed = [...this.files.keys()].filter((path) => before.get(path) !== this.read(path));
    const files = editsThatCount(changed, mentions);
    if (changed.length > 0 && files.length === 0) return null;
    const edits = files.map((path) => ({ path, before: sideOf(before.get(path)), after: sideOf(this.read(path)) }));
    return { files, moved: null, ...buildPatch(edits) };
  }
}
