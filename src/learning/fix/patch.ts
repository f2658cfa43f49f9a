import type { StructuredPatch } from "diff";
import { MASK } from "../../secrets/spans.ts";
import { diff } from "../../support/diff.ts";
import type { Edit } from "./part.ts";

/** A file as it is now, by its path from the repository's root. */
export type ReadFile = (path: string) => { text: string; mode: string } | undefined;

/** Whether an edit is `due` (its patch would apply), `made` already, or `stale`. */
export type EditState = "due" | "made" | "stale";

const NEW_MODE = /^new mode (\d+)$/m;
const PROSE = /\.(?:md|rst|adoc)$|(?:^|\/)(?:LICEN[CS]E|CHANGELOG|AUTHORS|NOTICE)[^/]*$/;
const INDENTED = /\.(?:py|ya?ml|mk|hs|nim|fs|coffee|sass)$|(?:^|\/)(?:GNUm|M|m)akefile$/;
const C_LIKE = /\.(?:[ch](?:c|pp|xx)?|mm?|cs|swift|rs|go|java|kts?|scala|[cm]?[jt]sx?|jsonc?|s?css|dart|zig)$/;
/** A directive, like `//go:build` or `#!`, is no comment. */
const COMMENT = {
  cLike: /^(?:\/\/(?!\w+:| ?@|\/ <)|\/\*|\*(?: |\/|$))/,
  other: /^(?:#(?!!| ?-\*-|include|define|pragma|import|if|endif)|-- |<!--.*-->$)/,
};

/** The lines that a patch adds and removes, with their signs. */
export function changedLines(patch: string): string[] {
  const start = patch.search(/^@@ /m);
  return start < 0 ? [] : (patch.slice(start).match(/^[-+].*/gm) ?? []);
}

/** Whether an edit changes only comments, white space or prose. */
export function isCosmetic({ path, patch, gap }: Edit): boolean {
  if (PROSE.test(path)) return true;
  const lines = changedLines(patch);
  if (gap || lines.length === 0 || /^(?:new|deleted) /m.test(patch)) return false;
  const comment = C_LIKE.test(path) ? COMMENT.cLike : COMMENT.other;
  const code = (sign: string): string => {
    const own = lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1).trimEnd());
    const kept = own.filter((line) => line !== "" && !comment.test(line.trimStart()));
    return INDENTED.test(path) ? kept.join("\n") : kept.join(" ").replace(/\s+/g, " ").trim();
  };
  return code("+") === code("-");
}

/** The runs of added and removed lines in a hunk. */
function blocks(lines: string[], sign: "+" | "-"): string[] {
  const marked = lines.map((line) => (line.startsWith(sign) ? `\n${line.slice(1).trimEnd()}` : "\0")).join("");
  return marked
    .split("\0")
    .filter((block) => block.trim() !== "")
    .map((block) => `${block}\n`);
}

/** Whether a patch's changes are in a text, whatever has become of the lines around them. */
function isPresent({ hunks }: StructuredPatch, text: string): boolean {
  const content = `\n${text.replace(/[ \t\r]+$/gm, "")}\n`;
  return hunks.every(({ lines }) => {
    const added = blocks(lines, "+");
    const removed = blocks(lines, "-").filter((block) => !added.some((other) => other.includes(block)));
    return added.every((block) => content.includes(block)) && !removed.some((block) => content.includes(block));
  });
}

export function creates({ patch }: Edit): boolean {
  return /^new file /m.test(patch);
}

/** Whether what is left of a cut or masked patch is in a text: the lines that it adds are, or else those it removes are not. */
function isPartlyPresent(patch: string, text: string): boolean {
  const present = new Set(text.split("\n").map((line) => line.trimEnd()));
  const legible = changedLines(patch).filter((line) => !line.includes(MASK) && /\w/.test(line));
  const signed = (sign: string): string[] =>
    legible.filter((line) => line.startsWith(sign)).map((line) => line.slice(1).trimEnd());
  const [added, removed] = [signed("+"), signed("-")];
  if (added.length > 0) return added.every((line) => present.has(line));
  return removed.length > 0 && !removed.some((line) => present.has(line));
}

/** Undefined for an edit without a whole patch, unless what there is of it is in place. */
export function editState(edit: Edit, read: ReadFile): EditState | undefined {
  const { path, patch, gap } = edit;
  if (gap === "withheld" && creates(edit)) return read(path) ? "made" : "due";
  if (patch === "") return undefined;
  const file = read(path);
  if (gap) return file && isPartlyPresent(patch, file.text) ? "made" : undefined;
  if (/^deleted file /m.test(patch)) return file ? "due" : "made";
  const isNew = creates(edit);
  if (!file) return isNew ? "due" : "stale";
  if (changedLines(patch).length === 0) return isNew || file.mode === NEW_MODE.exec(patch)?.[1] ? "made" : "due";

  const { parsePatch, applyPatch, reversePatch } = diff();
  const [parsed] = parsePatch(patch);
  if (!parsed) return "stale";
  const applies = (some: StructuredPatch): boolean => applyPatch(file.text, some) !== false;
  // Lines added at a file's end can be added again, so a patch that applies may still be in place.
  const onlyAdds = !changedLines(patch).some((line) => line.startsWith("-"));
  if (!isNew && applies(parsed) && !(onlyAdds && applies(reversePatch(parsed)))) return "due";
  return isPresent(parsed, file.text) ? "made" : "stale";
}
