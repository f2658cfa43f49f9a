import type { Edit, PatchGap } from "../learning/episode.ts";
import { MASK } from "../secrets/mask.ts";
import { diff } from "../support/diff.ts";
import type { Copy } from "./file-state.ts";

const PATCH_LIMIT = 16 * 1024;
const EXCERPT = 512;
const CONTEXT_LINES = 3;
/** A larger rewrite would not fit anyway, and finding it takes quadratic time. */
const MOST_EDITED_LINES = 1000;

/** One side of an edit. Null if the file does not exist; without a copy, its text is not known or not kept. */
export type Side = { mode: string; copy: Copy | undefined } | null;

export interface FileEdit {
  path: string;
  before: Side;
  after: Side;
}

function named(side: "a" | "b", path: string): string {
  return /["\\\x00-\x1f]/.test(path) ? JSON.stringify(`${side}/${path}`) : `${side}/${path}`;
}

function header({ path, before, after }: FileEdit): string {
  const start = `diff --git ${named("a", path)} ${named("b", path)}\n`;
  if (!before) return `${start}new file mode ${after?.mode}\n`;
  if (!after) return `${start}deleted file mode ${before.mode}\n`;
  return before.mode === after.mode ? start : `${start}old mode ${before.mode}\nnew mode ${after.mode}\n`;
}

function filePatch(edit: FileEdit): { text: string; gap: PatchGap | null } {
  const { path, before, after } = edit;
  if ((before && !before.copy) || (after && !after.copy)) return { text: before ? "" : header(edit), gap: "withheld" };
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITED_LINES };
  const hunks = diff().structuredPatch(
    "",
    "",
    before?.copy?.text ?? "",
    after?.copy?.text ?? "",
    "",
    "",
    options,
  )?.hunks;
  if (!hunks) return { text: "", gap: "cut" };

  const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;
  const body = hunks
    .map(
      (hunk) =>
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n${hunk.lines.join("\n")}\n`,
    )
    .join("");
  const names = `--- ${before ? named("a", path) : "/dev/null"}\n+++ ${after ? named("b", path) : "/dev/null"}\n`;
  const onlySecrets = body === "" && before?.mode === after?.mode;
  const masked = (before?.copy?.masked || after?.copy?.masked) && (body.includes(MASK) || onlySecrets);
  return { text: onlySecrets ? "" : header(edit) + (body && names + body), gap: masked ? "masked" : null };
}

/** Each edit in git's format, as far as there is room. Of one that does not fit, the start is kept to be shown. */
export function patchesOf(edits: FileEdit[]): Omit<Edit, "kind">[] {
  let room = PATCH_LIMIT;
  return edits.map((edit) => {
    const { text, gap } = filePatch(edit);
    const fits = Buffer.byteLength(text) <= room;
    const patch = fits
      ? text
      : Buffer.from(text)
          .toString("utf8", 0, Math.min(room, EXCERPT))
          .replace(/[^\n]*$/, "");
    room -= Buffer.byteLength(patch);
    return { path: edit.path, patch, gap: fits ? gap : "cut" };
  });
}
