import type { Candidate } from "./candidate.ts";
import { type Line, neighbour } from "./lines.ts";
import { messageOf } from "./message.ts";
import { isNoise, isRoutine } from "./noise.ts";
import type { Survey } from "./survey.ts";

import { hasOwnScript, isGeneric } from "./words.ts";

const PROSE = /^[^\s/=]+ .*\b[a-z]{2,} [a-z]{2,}|^[A-Z][a-z]+:? [a-z]{2,}\W?$|^[a-z][\w-]*: .* [a-z]{2}/;
/** Good news and progress, which a script may print just before a step fails in silence. */
const NEWS =
  /^\W*(?:\w+ing|\w+ed|wrote|built|ran|found|sent|step|stage)\b|\b(?:start\w+|finished|done|ready|completed?|success\w*|passed|ok|up.to.date|differ)\b|\.\.\.$| -\w/i;
const TESTS_FAILED =
  /^(?=.*\b(?:tests?|specs?|examples?|scenarios?)\b).*(?:\b[1-9]\d* (?:tests? )?fail|\bfail\w*[:=] ?[1-9])/;
/** A line with only faint words counts when it is this near the end. */
const LAST_LINES = 6;

/** What to quote when no line clearly reports an error: a failed test's name, or a complaint at the very end. */
export function lastResort(found: Survey, ranked: Candidate[], lines: Line[]): Candidate | undefined {
  const report = found.reports.find(({ index }) => !found.excluded.has(index));
  if (report) return quote(lines, report.index, "failed test", "assertion");

  const trailers = new Set(found.trailers);
  let end = neighbour(lines, lines.length, -1, lines.length);
  while (trailers.has(end)) end = neighbour(lines, end, -1);
  const faint = ranked.find(({ index }) => index > end - LAST_LINES);
  const tally = tallyOfFailedTests(found, lines);
  if (tally !== undefined) return quote(lines, faint?.index ?? tally, "failed test", "assertion");
  if (faint) return faint;
  return end >= 0 && !found.excluded.has(end) && complains(lines, end)
    ? quote(lines, end, "last words", "error")
    : undefined;
}

export function testsFailed(found: Survey, lines: Line[]): boolean {
  return found.reports.length > 0 || tallyOfFailedTests(found, lines) !== undefined;
}

function tallyOfFailedTests({ trailers }: Survey, lines: Line[]): number | undefined {
  return trailers.find((index) => TESTS_FAILED.test(lines[index]?.text.toLowerCase() ?? ""));
}

function complains(lines: Line[], index: number): boolean {
  const { text, tag } = lines[index] as Line;
  const message = messageOf(text);
  return (
    tag !== "info" &&
    (PROSE.test(message) || hasOwnScript(message)) &&
    !NEWS.test(message) &&
    !isRoutine(lines[index] as Line) &&
    !isGeneric(message) &&
    !isNoise(lines, index)
  );
}

function quote(lines: Line[], index: number, rule: string, is: Candidate["is"]): Candidate {
  return { index, sources: [index], text: lines[index]?.text ?? "", weight: 0, rule, is };
}
