import type { StructuredPatch } from "diff";
import type { Edit, PatchGap } from "../learning/fix/part.ts";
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

function formatted({ path, before, after }: FileEdit, hunks: StructuredPatch["hunks"]): string {
  return diff().formatPatch({
    isGit: true,
    oldFileName: before ? `a/${path}` : "/dev/null",
    newFileName: after ? `b/${path}` : "/dev/null",
    oldHeader: undefined,
    newHeader: undefined,
    isCreate: !before,
    isDelete: !after,
    ...(before && before.mode !== after?.mode ? { oldMode: before.mode } : {}),
    ...(after && after.mode !== before?.mode ? { newMode: after.mode } : {}),
    hunks,
  });
}

function filePatch(edit: FileEdit): { text: string; gap: PatchGap | null } {
  const { before, after } = edit;
  if ((before && !before.copy) || (after && !after.copy))
    return { text: before ? "" : formatted(edit, []), gap: "withheld" };
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITED_LINES };
  const [old, now] = [before?.copy?.text ?? "", after?.copy?.text ?? ""];
  const hunks = diff().structuredPatch("", "", old, now, "", "", options)?.hunks;
  if (!hunks) return { text: "", gap: "cut" };

  const onlySecrets = hunks.length === 0 && before?.mode === after?.mode;
  const text = onlySecrets ? "" : formatted(edit, hunks);
  const masked = (before?.copy?.masked || after?.copy?.masked) && (text.includes(MASK) || onlySecrets);
  return { text, gap: masked ? "masked" : null };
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
