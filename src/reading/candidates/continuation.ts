import { type Line, neighbour } from "../clean/lines.ts";
import { messageOf } from "../fingerprint/message.ts";
import { startsWithAny } from "../sign.ts";
import type { Outline } from "../structure/outline.ts";
import { byFormat, type Candidate, extend, lastSource } from "./candidate.ts";
import { isNoise, isRoutine } from "./noise.ts";
import { isKnownTrailer, saysNothing } from "./trailer.ts";
import { WEIGHT, weigh } from "./weigh.ts";
import { isGeneric } from "./words.ts";

const ENDS_IN_A_COLUMN = /column \d+:$/;
/** Ordinary words alone: nothing quoted, numbered or spelled like a name. */
const TITLE = /^[A-Za-z][a-z]*(?: [a-z]+)+\.?$/;
const ARROWS = ["╰─▶ ", "├─▶ ", "`-> ", "|-> "];
const GIVES_A_REASON = ["cause: ", "Cause: ", "reason: ", "Reason: ", ...ARROWS];
const MOST = { joined: 3, beneath: 10, toContinuation: 6 };

/** Adds the later lines that hold the subject which the candidate's own line leaves out. */
export function addContinuation(candidate: Candidate, outline: Outline): void {
  if (candidate.whole || candidate.weight < WEIGHT.plausible) return;
  const { lines } = outline;
  const last = lastSource(candidate);
  const known = knownContinuation(candidate.text, last, outline);
  if (known) extend(candidate, lines, known);
  else if (candidate.text.endsWith(": [") || candidate.text.endsWith(": {"))
    extend(candidate, lines, linesBeneath(last, lines));
  else if (announces(candidate) || isExplainedBelow(candidate, lines))
    extend(candidate, lines, following(last, outline));
}

function knownContinuation(text: string, last: number, { lines, known }: Outline): number[] | undefined {
  const continuation = known.continuations.find(({ has, line }) => text.includes(has) && line.test(text));
  for (let i = last + 1; continuation && i <= last + (continuation.within ?? MOST.toContinuation); i++) {
    if (!continuation.next.test(lines[i]?.text ?? "")) continue;
    return continuation.withDetail && isBeneath(lines, i + 1, i) ? [i, i + 1] : [i];
  }
  return undefined;
}

/** The fields of an object that the line opens, or the rest of a sentence wrapped to the terminal's width. */
function linesBeneath(last: number, lines: Line[]): number[] {
  const found: number[] = [];
  for (let i = last + 1; found.length < MOST.beneath && isBeneath(lines, i, last); i++) found.push(i);
  return found;
}

/** Whether the line ends in a colon, or has nothing after its place and severity. */
function announces({ text, basis }: Candidate): boolean {
  // An exception that ends in its place is followed by an excerpt.
  if (text.endsWith(":")) return !text.endsWith("(:") && !(basis.thrown && ENDS_IN_A_COLUMN.test(text));
  return !!basis.diagnostic && (saysNothing(text) || (text.endsWith("]") && !messageOf(text).includes(" ")));
}

/** Whether the line is a title that many errors share, with this one's particulars indented below it. */
function isExplainedBelow({ text, basis, index, report }: Candidate, lines: Line[]): boolean {
  if (startsWithAny(lines[index + 1]?.text ?? "", ARROWS)) return true;
  if (report || !basis.titled || !isBeneath(lines, index + 1, index)) return false;
  const below = lines[index + 1] as Line;
  return startsWithAny(below.text, GIVES_A_REASON) || (TITLE.test(messageOf(text)) && !isRoutine(below));
}

/** The next line, and the one after while they say nothing (`ERRORS:`). */
function following(last: number, outline: Outline): number[] {
  const found: number[] = [];
  let next = neighbour(outline.lines, last, 1, 2);
  while (next >= 0 && found.length < MOST.joined && continues(outline, next)) {
    const { text } = outline.lines[next] as Line;
    found.push(next);
    if (startsWithAny(text, GIVES_A_REASON)) return found.concat(linesBeneath(next, outline.lines));
    next = text.endsWith(":") && isGeneric(text) ? neighbour(outline.lines, next, 1, 2) : -1;
  }
  return found;
}

function continues(outline: Outline, index: number): boolean {
  const { lines, known, reports } = outline;
  if (reports[index]?.index === index || isNoise(lines, index) || byFormat(outline, index)) return false;
  return !isKnownTrailer(lines[index]?.text ?? "", known) && (weigh(lines, index)?.weight ?? 0) < WEIGHT.label;
}

function isBeneath(lines: Line[], index: number, above: number): boolean {
  const line = lines[index];
  return !!line?.text && line.indent > (lines[above] as Line).indent;
}
