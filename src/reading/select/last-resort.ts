import { type Candidate, extend } from "../candidates/candidate.ts";
import { isAdvice, isNoise, isRoutine } from "../candidates/noise.ts";
import type { Survey } from "../candidates/survey.ts";
import { hasOwnScript, isGeneric } from "../candidates/words.ts";
import { type Line, neighbour } from "../clean/lines.ts";
import { messageOf } from "../fingerprint/message.ts";
import { holdsAny, startsWithAny } from "../sign.ts";

const PROSE = /^[^\s/=]+ .*\b[a-z]{2,} [a-z]{2,}|^[A-Z][a-z]+:? [a-z]{2,}\W?$/;
/** Unix tools put their name before a complaint. */
const SIGNED = /^[a-z][\w-]*: .*[a-z]{2}.* \S/;
/** Good news and progress, which a script may print just before a step fails in silence. */
const NEWS =
  /^\W*(?:\w+ing|\w+ed|wrote|built|ran|found|sent|step|stage|all|everything)\b|\b(?:(?:written|saved) to|file matches|files? changed|already \w+ed|is valid|succeeded|start\w+|finished|done|ready|completed?|success\w*|passed|ok|up.to.date|differ)\b|^(?!.* is ).*ed\W?$|\.\.\.$| -\w/i;
const COUNTS_FAILURES = /\b[1-9]\d* (?:tests? )?fail|\bfail\w*[:=]? +[1-9]\d*(?:$|[ ,;])/;
const OF_TESTS = ["test", "spec", "example", "scenario", "pass"];
const RULED_LINE = /^[-=─]{4,}$/;
const USAGE = ["usage: ", "Usage: "];
const WRAPPED = { least: 55, most: 110, lines: 5 };
const TALLY_WITHIN = 15;
/** A line with only faint words counts when it is among this many last lines with text. */
const LAST_LINES = 6;

/** What to quote when no line clearly reports an error: a failed test's name, a usage line or a complaint at the very end. */
export function lastResort(found: Survey, ranked: Candidate[], lines: Line[]): Candidate | undefined {
  const report = found.reports.find(({ index }) => !found.excluded.has(index));
  if (report) return quote(lines, report.index, "failed test", "assertion");

  const trailers = new Set(found.trailers);
  let end = neighbour(lines, lines.length, -1, lines.length);
  while (trailers.has(end) || RULED_LINE.test(lines[end]?.text ?? "")) end = neighbour(lines, end, -1);
  let closing = end;
  for (let n = 1; n < LAST_LINES && neighbour(lines, closing, -1) >= 0; n++) closing = neighbour(lines, closing, -1);
  const faint = ranked.find(({ index }) => index >= closing);
  if (faint && countsFailedTests(lines)) return { ...faint, is: "assertion" };
  const usage = lines.findIndex(({ text }) => startsWithAny(text, USAGE));
  if (usage >= 0 && !found.excluded.has(usage) && !(faint && faint.index < usage))
    return quote(lines, usage, "usage", "error");
  if (faint) return wholeSentence(faint, lines);
  if (end < 0 || found.excluded.has(end)) return undefined;
  if (complains(lines, end)) return wholeSentence(quote(lines, end, "last words", "error"), lines);
  return aboveAdvice(lines, end, found.excluded);
}

/** Whether a line breaks off in the middle of a sentence, as prose does that is wrapped to a terminal's width. */
function isWrapped(line: Line | undefined, next: Line | undefined): boolean {
  const isFull = !!line && line.text.length >= WRAPPED.least && line.text.length <= WRAPPED.most;
  return (
    isFull &&
    !/[.!?:]$/.test(line.text) &&
    next?.indent === line.indent &&
    /^[a-z"'`(-]/.test(next.text) &&
    !SIGNED.test(next.text)
  );
}

/** The quoted line with those that its sentence runs over. */
function wholeSentence(candidate: Candidate, lines: Line[]): Candidate {
  let [first, last] = [candidate.index, candidate.index];
  while (last - first < WRAPPED.lines && isWrapped(lines[first - 1], lines[first])) first--;
  while (last - first < WRAPPED.lines && isWrapped(lines[last], lines[last + 1])) last++;
  if (first === last || !lines[last]?.text.endsWith(".")) return candidate;
  const sources = Array.from({ length: last - first + 1 }, (_, nth) => first + nth);
  return { ...candidate, index: first, sources, text: sources.map((index) => lines[index]?.text).join(" ") };
}

/** A tool that ends on a hint has complained just above it, perhaps with a list below the complaint. */
function aboveAdvice(lines: Line[], end: number, excluded: Set<number>): Candidate | undefined {
  let last = end;
  while (last >= 0 && isAdvice(lines[last]?.text ?? "")) last = neighbour(lines, last, -1);
  for (let index = last; last !== end && index >= 0 && index > last - LAST_LINES; index--) {
    if (excluded.has(index) || !complains(lines, index)) continue;
    const complaint = quote(lines, index, "last words", "error");
    if (complaint.text.endsWith(":") && index < last) extend(complaint, lines, [index + 1]);
    return complaint;
  }
  return undefined;
}

export function testsFailed(found: Survey, lines: Line[]): boolean {
  return found.reports.length > 0 || countsFailedTests(lines);
}

function countsFailedTests(lines: Line[]): boolean {
  const last = lines.slice(-TALLY_WITHIN).map(({ text }) => text.toLowerCase());
  return holdsAny(last.join(), OF_TESTS) && last.some((text) => text.includes("fail") && COUNTS_FAILURES.test(text));
}

function complains(lines: Line[], index: number): boolean {
  const { text, tag } = lines[index] as Line;
  const message = messageOf(text);
  return (
    tag !== "info" &&
    (PROSE.test(message) || SIGNED.test(text) || hasOwnScript(message)) &&
    !NEWS.test(message) &&
    !isRoutine(lines[index] as Line) &&
    !isGeneric(message) &&
    !isNoise(lines, index)
  );
}

function quote(lines: Line[], index: number, rule: string, is: Candidate["is"]): Candidate {
  return { index, sources: [index], text: lines[index]?.text ?? "", weight: 0, basis: { name: rule }, is };
}
