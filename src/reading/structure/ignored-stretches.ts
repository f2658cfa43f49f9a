import type { IgnoredStretch } from "../../packs/format.ts";
import type { Line } from "../clean/lines.ts";

type Holds = (line: Line) => boolean;

/** The head of a hunk in `diff`'s default format: `2c2`, `4,6d3`. */
const PLAIN_HUNK = /^[\d,]+[acd][\d,]+$/;
const HUNK_INITIALS = "-+ <>\\";

/** For each line, whether it lies in a diff or in a stretch that a format sets aside. */
export function ignoredLines(lines: Line[], ignored: IgnoredStretch[]): boolean[] {
  const marks: boolean[] = [];
  let inside: Holds | undefined;
  for (const line of lines) {
    if (!inside?.(line)) inside = openedBy(line, ignored);
    marks.push(inside !== undefined);
  }
  return marks;
}

function openedBy({ text, indent }: Line, ignored: IgnoredStretch[]): Holds | undefined {
  for (const { has, line, until } of ignored) {
    if (text.includes(has) && line.test(text))
      return (next) => (until ? !until.test(next.text) : !next.text || next.indent > indent);
  }
  const opensHunk =
    text.startsWith("@@ ") || text.startsWith("diff -") || (text >= "0" && text < ":" && PLAIN_HUNK.test(text));
  return opensHunk && indent === 0 ? isInHunk : undefined;
}

function isInHunk({ shown, row }: Line): boolean {
  if (shown === "") return row === " ";
  return (HUNK_INITIALS.includes(shown.charAt(0)) && !shown.startsWith("--- FAIL")) || shown.startsWith("index ");
}
