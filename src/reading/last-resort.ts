import type { Candidate } from "./candidate.ts";
import type { Survey } from "./candidates.ts";
import type { Patterns } from "./finding.ts";
import { type Line, neighbour } from "./lines.ts";
import { asideLines, isNoise } from "./noise.ts";
import { isRoutine } from "./weigh.ts";
import { isGeneric } from "./words.ts";

const PROSE = /^[^\s/=]+ .*\b[a-z]{2,} [a-z]{2,}|^[A-Za-z]{2,} [a-z]{2,}$|[\u0370-\u0e7f\u3040-\ud7af]{2}/;
const NEWS =
  /^\W*\w+ing\b|\b(?:started|starting|finished|done|ready|complete|completed|success\w*|passed|ok|up.to.date|differ)\b|\.\.\.$| -\w|^\W*(?:step|stage) \d/i;
/** A message in no known words counts only this near the end. */
const LAST_LINES = 6;

/** What to quote when no line clearly reports an error: a failed test's name, or a complaint at the very end. */
export function lastResort(
  found: Survey,
  ranked: Candidate[],
  lines: Line[],
  patterns: Patterns | undefined,
): Candidate | undefined {
  const isAllowed = (index: number) => !patterns?.noise.some((noise) => lines[index]?.shown.search(noise) !== -1);
  const report = found.reports.find(({ index }) => isAllowed(index));
  if (report) return quote(lines, report.index, "failed test", "assertion");

  let end = neighbour(lines, lines.length, -1, lines.length);
  while (end >= 0 && found.trailers.includes(end)) end = neighbour(lines, end, -1);
  const faint = ranked.find(({ index, weight }) => index > end - LAST_LINES && weight > 20);
  if (faint) return faint;
  const line = lines[end];
  if (!line || line.tag === "info" || !isAllowed(end) || asideLines(lines, [])[end]) return undefined;
  const { text } = line;
  const complains =
    PROSE.test(text) && !NEWS.test(text) && !isRoutine(text) && !isGeneric(text) && !isNoise(lines, end);
  return complains ? quote(lines, end, "last words", "error") : undefined;
}

function quote(lines: Line[], index: number, rule: string, is: Candidate["is"]): Candidate {
  return { index, sources: [index], text: lines[index]?.text ?? "", weight: 10, rule, is };
}
