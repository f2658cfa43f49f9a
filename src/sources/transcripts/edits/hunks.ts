import { diff } from "../../../support/diff.ts";
import { type Payload, textOf } from "../../agents/payload.ts";
import type { Hunk } from "../transcript.ts";

/** A hunk from lines that start with a space, `-` or `+`. */
export function hunkOf(lines: string[], start?: number): Hunk {
  const side = (sign: string): string[] =>
    lines.flatMap((line, at) =>
      line.startsWith(" ") || line.startsWith(sign)
        ? line.slice(1) + (lines[at + 1]?.startsWith("\\") ? "" : "\n")
        : [],
    );
  return { start, before: side("-"), after: side("+") };
}

/** The hunks of one file's unified diff. */
export function hunksOfDiff(unified: unknown): Hunk[] | undefined {
  try {
    const [patch, ...others] = diff().parsePatch(String(unified));
    if (!patch?.hunks.length || others.length > 0) return undefined;
    return patch.hunks.map(({ lines, oldStart }) => hunkOf(lines, oldStart));
  } catch {
    return undefined;
  }
}

/** The hunk of a call that replaces one text with another. It fits a file only if the texts are whole lines. */
export function hunksOfReplacement({ old_string, new_string }: Payload): Hunk[] {
  const [before, after] = [old_string, new_string].map((text) =>
    textOf(text)
      ?.replace(/\n?$/, "\n")
      .split(/(?<=\n)/),
  );
  return before && after ? [{ start: undefined, before, after }] : [];
}
