import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { editsToList } from "../../src/learning/episodes/named-files.ts";
import type { Workspace } from "../../src/learning/ports.ts";
import { locate } from "../../src/workspace/locate.ts";
import { patchesOf, type Side } from "../../src/workspace/patch.ts";

const MODE = "100644";

export type Files = Map<string, string>;

function sideOf(text: string | undefined): Side {
  return text === undefined ? null : { mode: MODE, copy: { text, masked: false } };
}

/** False if a file of that name is in the way. */
export function makeFolder(path: string): boolean {
  try {
    mkdirSync(path, { recursive: true });
    return true;
  } catch {
    return false;
  }
}

/** A checkout without git. Its folders and manifests are on the disk, where packages are looked for; its texts are in memory. */
export class Clone {
  private readonly log: { path: string; before: string | undefined; ms: number }[] = [];

  constructor(
    readonly root: string,
    private readonly files: Files,
    private readonly manifests: Set<string>,
  ) {
    for (const folder of new Set([".", ...[...files.keys()].map((path) => dirname(path))]))
      makeFolder(`${root}/${folder}`);
    for (const path of files.keys()) if (manifests.has(basename(path))) writeFileSync(`${root}/${path}`, "");
  }

  write(path: string, change: (text: string) => string, ms: number): void {
    if (!makeFolder(dirname(`${this.root}/${path}`))) return;
    if (this.manifests.has(basename(path))) writeFileSync(`${this.root}/${path}`, "");
    this.log.push({ path, before: this.files.get(path), ms });
    this.files.set(path, change(this.files.get(path) ?? ""));
  }

  workspace(repo: string): Workspace {
    const { root, files, log } = this;
    return {
      repo,
      root,
      tree: root,
      locate: (job, cwd) => locate(job, cwd, root),
      read: (path) => (files.has(path) ? { text: files.get(path) ?? "", mode: MODE } : undefined),
      exists: (path) => files.has(path) || existsSync(resolve(root, path)),
      snapshot: () => ({ edits: log.length }),
      editsSince(snapshot, { mentions, since }) {
        const byPath = Map.groupBy(log.slice((snapshot as { edits: number }).edits), ({ path }) => path);
        const before = (path: string): string | undefined => byPath.get(path)?.[0]?.before;
        const changedAt = (path: string): number => byPath.get(path)?.at(-1)?.ms ?? since;
        const isRecent = (path: string): boolean => changedAt(path) >= since;
        const changed = [...byPath.keys()].filter((path) => before(path) !== files.get(path));
        const listed = editsToList(changed, mentions, isRecent);
        const edits = listed.map((path) => ({ path, before: sideOf(before(path)), after: sideOf(files.get(path)) }));
        return {
          files: patchesOf(edits).map((edit) => ({ ...edit, changed: changedAt(edit.path) })),
          unlisted: changed.filter(isRecent).length - listed.filter(isRecent).length,
          moved: null,
        };
      },
    };
  }
}
