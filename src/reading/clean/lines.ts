import type { Tag } from "../../packs/format.ts";
import { MARK } from "../../support/name.ts";
import type { Patterns } from "../finding.ts";
import { inFailedSections } from "./failed-sections.ts";
import { worthReading } from "./long-log.ts";
import { sharedPrefixLengths, taggerFor, unwrapperFor } from "./prefixes.ts";
import { plain, rowsOf } from "./terminal.ts";

/** No pattern sees more of a line than this, which keeps reading linear. */
export const LINE_LIMIT = 500;
const ROOM_FOR_PREFIXES = 200;

export interface Line {
  /** The tool's own line, cleaned and cut. */
  shown: string;
  /** `shown` without its tag and indentation. */
  text: string;
  indent: number;
  tag: Tag;
  /** Which row of the output it is. */
  number: number;
  /** The row as it was written, and where `shown` starts in its plain text. */
  row: string;
  start: number;
}

/** Picks the indexes of the lines to keep from their plain text; undefined keeps all. */
type Choice = (texts: string[]) => number[] | undefined;

function likeliest(output: string, texts: string[], patterns: Patterns | undefined): number[] {
  const failed = inFailedSections(output, texts);
  const worth = worthReading(
    failed.map((index) => texts[index] ?? ""),
    patterns,
  );
  return worth?.map((at) => failed[at] ?? 0) ?? failed;
}

/** The output's cleaned lines. Of a long log, only its end and what stands near an alarming word. */
export function linesOf(
  output: string,
  patterns?: Patterns,
  choose: Choice = (texts) => likeliest(output, texts, patterns),
): Line[] {
  const rows = rowsOf(output);
  const texts = rows.map((row) => plain(row).slice(0, LINE_LIMIT + ROOM_FOR_PREFIXES));
  const numbers = choose(texts) ?? texts.map((_, i) => i);
  const unwrapped = unwrapperFor(output);
  const own = numbers.map((number) => unwrapped(texts[number] ?? ""));
  const shared = sharedPrefixLengths(own);
  const tagOf = taggerFor(own.join("\n"));
  return numbers.map((number, i) => {
    const whole = own[i]?.slice(shared[i] ?? 0) ?? "";
    const shown = whole.includes(MARK) ? "" : cut(whole);
    const tagged = tagOf(shown);
    const body = tagged ? shown.slice(tagged.length) : shown;
    const text = body.trimStart();
    const start = (texts[number]?.length ?? 0) - whole.length;
    return {
      shown,
      text,
      indent: body.length - text.length,
      tag: tagged?.tag ?? "",
      number,
      row: rows[number] ?? "",
      start,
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
