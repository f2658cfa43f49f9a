import type { Hunk, Texts } from "../transcript.ts";

const FARTHEST_LINE = 100_000;

/** A hunk in the file's own indentation, and the lines of the file that it stands for. */
interface Fit extends Hunk {
  at: number;
  length: number;
}

/** Claude Code shows a leading tab as two spaces, and opencode drops the indentation that all lines share. */
function spellings(shown: string, real: string): ((line: string) => string)[] {
  const dropped = real.slice(0, Math.max(0, real.length - shown.length));
  return [
    (line) => line,
    (line) => line.replace(/^(?: {2})+/, (spaces) => "\t".repeat(spaces.length / 2)),
    (line) => (line.trim() ? dropped + line : line),
  ];
}

function fitsOf(hunk: Hunk, side: string[], file: string[]): Fit[] {
  const first = side.findIndex((line) => line.trim() !== "");
  const shown = side[first];
  if (shown === undefined) return [];
  return file.flatMap((real, index) => {
    if (real.trim() !== shown.trim()) return [];
    const at = index - first;
    const spell = spellings(shown, real).find((each) => side.every((line, nth) => each(line) === file[at + nth]));
    if (!spell) return [];
    return { ...hunk, at, length: side.length, before: hunk.before.map(spell), after: hunk.after.map(spell) };
  });
}

/** The file may have the edit or not. The longer side is tried first, since it can hold the shorter. */
function fitOf(hunk: Hunk, file: string[]): Fit | undefined {
  const { start, before, after } = hunk;
  const [longer, shorter] = before.length < after.length ? [after, before] : [before, after];
  const ofLonger = fitsOf(hunk, longer, file);
  const fits = ofLonger.length > 0 ? ofLonger : fitsOf(hunk, shorter, file);
  if (start === undefined) return fits.length === 1 ? fits[0] : undefined;
  return fits.sort((a, b) => Math.abs(a.at + 1 - start) - Math.abs(b.at + 1 - start))[0];
}

function inFile(hunks: Hunk[], text: string): Texts | undefined {
  const file = text.split(/(?<=\n)/);
  let [before, after, next] = ["", "", 0];
  for (const hunk of hunks) {
    const fit = fitOf(hunk, file);
    if (!fit || fit.at < next) return undefined;
    const between = file.slice(next, fit.at).join("");
    before += between + fit.before.join("");
    after += between + fit.after.join("");
    next = fit.at + fit.length;
  }
  const rest = file.slice(next).join("");
  return { before: before + rest, after: after + rest };
}

function amongBlankLines(hunks: Hunk[]): Texts | undefined {
  let [before, after, next] = ["", "", 1];
  for (const { start, ...hunk } of hunks) {
    if (start === undefined || start > FARTHEST_LINE) return undefined;
    const between = "\n".repeat(Math.max(0, start - next));
    before += between + hunk.before.join("");
    after += between + hunk.after.join("");
    next = start + hunk.before.length;
  }
  return { before, after };
}

/** A file's two texts, from some hunks of an edit. The lines around them are today's, or else blank. */
export function wholeTexts(hunks: Hunk[], today: string | undefined): Texts | undefined {
  if (hunks.length === 0) return undefined;
  return (today ? inFile(hunks, today) : undefined) ?? amongBlankLines(hunks);
}
