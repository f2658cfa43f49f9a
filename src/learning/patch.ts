import { diff } from "../text/diff.ts";
import { justTried, type Situation } from "./recall.ts";
import type { Scar } from "./records.ts";

/** A file's masked text, by its path from the repository's root. */
export type ReadFile = (path: string) => string | undefined;

/** The runs of added and removed lines in a hunk. */
function blocks(lines: string[], sign: "+" | "-"): string[] {
  const marked = lines.map((line) => (line.startsWith(sign) ? `\n${line.slice(1).trimEnd()}` : "\0")).join("");
  return marked
    .split("\0")
    .filter((block) => block.trim() !== "")
    .map((block) => `${block}\n`);
}

/** Whether the changes of a patch are in the files, wherever they have moved to. */
export function isPresent(patch: string, read: ReadFile): boolean {
  const files = diff()
    .parsePatch(patch)
    .filter(({ hunks }) => hunks.length > 0);
  return (
    files.length > 0 &&
    files.every(({ oldFileName = "", newFileName = "", hunks }) => {
      const deleted = newFileName === "/dev/null";
      const text = read((deleted ? oldFileName : newFileName).slice(2));
      if (deleted || text === undefined) return deleted && text === undefined;
      const content = `\n${text
        .split("\n")
        .map((line) => line.trimEnd())
        .join("\n")}\n`;
      return hunks.every(({ lines }) => {
        const added = blocks(lines, "+");
        const removed = blocks(lines, "-").filter((block) => !added.some((other) => other.includes(block)));
        return added.every((block) => content.includes(block)) && !removed.some((block) => content.includes(block));
      });
    })
  );
}

/** Whether every part of a scar's fix was in place when its error came back. `ran` are the steps since it appeared. */
export function wasFollowed(scar: Scar, situation: Situation, ran: () => string[], read: ReadFile): boolean {
  const { fix_cmd, fix_edits, fix_steps, fix_moved, change, patch } = scar;
  if (fix_moved || (!fix_cmd && fix_edits.length === 0 && fix_steps.length === 0)) return false;
  if (fix_cmd && !justTried(fix_cmd, change, situation)) return false;
  if (fix_edits.length > 0 && !isPresent(patch, read)) return false;
  const done = fix_steps.length > 0 ? ran() : [];
  return fix_steps.every((step) => done.includes(step));
}
