import { sharedPrefixLengths, type Tag, tagOf, unwrapped } from "./prefixes.ts";
import { plain, rowsOf } from "./terminal.ts";

/** No pattern sees more of a line than this, which keeps reading linear. */
const LINE_LIMIT = 500;
const ROOM_FOR_PREFIXES = 200;

export interface Line {
  /** The tool's own line, cleaned and cut. */
  shown: string;
  /** `shown` without its tag and indentation. */
  text: string;
  indent: number;
  tag: Tag;
  /** The row as it was written, and where `shown` starts in its plain text. */
  row: string;
  start: number;
}

export function linesOf(output: string): Line[] {
  const rows = rowsOf(output);
  const starts: number[] = [];
  const texts = rows.map((row) => {
    const text = plain(row).slice(0, LINE_LIMIT + ROOM_FOR_PREFIXES);
    const own = unwrapped(text);
    starts.push(text.length - own.length);
    return own;
  });
  const shared = sharedPrefixLengths(texts);
  return rows.map((row, i) => {
    const prefix = shared[i] ?? 0;
    const own = (texts[i] ?? "").slice(prefix);
    const shown = own.includes("↳ borg") ? "" : cut(own);
    const tagged = tagOf(shown);
    const body = tagged ? shown.slice(tagged.length) : shown;
    const text = body.trimStart();
    return {
      shown,
      text,
      indent: body.length - text.length,
      tag: tagged?.tag ?? "",
      row,
      start: (starts[i] ?? 0) + prefix,
    };
  });
}

/** The line before it was cut, so that a secret across the cut can still be recognised. */
export function uncut({ row, start }: Line): string {
  return plain(row, true).slice(start);
}

export function cut(text: string): string {
  return (text.length > LINE_LIMIT ? text.slice(0, LINE_LIMIT).toWellFormed() : text).trimEnd();
}

/** The index of the nearest line with text in one direction, or -1. */
export function neighbour(lines: Line[], index: number, step: 1 | -1, reach = 3): number {
  for (let i = index + step; Math.abs(i - index) <= reach; i += step) if (lines[i]?.text) return i;
  return -1;
}
