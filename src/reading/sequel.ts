import { byFormat, type Candidate, extend, lastSource } from "./candidate.ts";
import { type Line, neighbour } from "./lines.ts";
import { messageOf } from "./message.ts";
import { isNoise, isRoutine } from "./noise.ts";
import type { Scene } from "./scene.ts";
import { startsWithAny } from "./sign.ts";
import { isKnownTrailer, saysNothing } from "./trailer.ts";
import { WEIGHT, weigh } from "./weigh.ts";
import { isGeneric } from "./words.ts";

const ENDS_IN_A_COLUMN = /column \d+:$/;
/** Ordinary words alone: nothing quoted, numbered or spelled like a name. */
const TITLE = /^[A-Za-z][a-z]*(?: [a-z]+)+\.?$/;
const GIVES_A_REASON = ["cause: ", "Cause: ", "reason: ", "Reason: ", "╰─▶ ", "├─▶ "];
const MOST = { joined: 3, beneath: 10, toSequel: 6 };

/** Adds the later lines that hold the subject which the candidate's own line leaves out. */
export function addSequel(candidate: Candidate, scene: Scene): void {
  if (candidate.whole || candidate.weight < WEIGHT.plausible) return;
  const { lines } = scene;
  const last = lastSource(candidate);
  const known = knownSequel(candidate.text, last, scene);
  if (known) extend(candidate, lines, known);
  else if (candidate.text.endsWith(": [") || candidate.text.endsWith(": {"))
    extend(candidate, lines, linesBeneath(last, lines));
  else if (announces(candidate) || isExplainedBelow(candidate, lines)) extend(candidate, lines, following(last, scene));
}

function knownSequel(text: string, last: number, { lines, known }: Scene): number[] | undefined {
  const sequel = known.sequels.find(({ has, line }) => text.includes(has) && line.test(text));
  for (let i = last + 1; sequel && i <= last + MOST.toSequel; i++) {
    if (!sequel.next.test(lines[i]?.text ?? "")) continue;
    return sequel.withDetail && isBeneath(lines, i + 1, i) ? [i, i + 1] : [i];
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
function announces({ text, rule }: Candidate): boolean {
  // An exception that ends in its place is followed by an excerpt.
  if (text.endsWith(":")) return !text.endsWith("(:") && !(rule === "exception" && ENDS_IN_A_COLUMN.test(text));
  if (rule === "diagnostic") return saysNothing(text) || (text.endsWith("]") && !messageOf(text).includes(" "));
  return rule === "label" && text.endsWith(",");
}

/** Whether the line is a title that many errors share, with this one's particulars indented below it. */
function isExplainedBelow({ text, rule, index, report }: Candidate, lines: Line[]): boolean {
  if (report || (rule !== "label" && rule !== "cross") || !isBeneath(lines, index + 1, index)) return false;
  const below = lines[index + 1] as Line;
  return startsWithAny(below.text, GIVES_A_REASON) || (TITLE.test(messageOf(text)) && !isRoutine(below));
}

/** The next line, and the one after while they say nothing (`ERRORS:`). */
function following(last: number, scene: Scene): number[] {
  const found: number[] = [];
  let next = neighbour(scene.lines, last, 1, 2);
  while (next >= 0 && found.length < MOST.joined && continues(scene, next)) {
    const { text } = scene.lines[next] as Line;
    found.push(next);
    if (startsWithAny(text, GIVES_A_REASON)) return found.concat(linesBeneath(next, scene.lines));
    next = text.endsWith(":") && isGeneric(text) ? neighbour(scene.lines, next, 1, 2) : -1;
  }
  return found;
}

function continues(scene: Scene, index: number): boolean {
  const { lines, known, reports } = scene;
  if (reports[index]?.index === index || isNoise(lines, index) || byFormat(scene, index)) return false;
  return !isKnownTrailer(lines[index]?.text ?? "", known) && (weigh(lines, index)?.weight ?? 0) < WEIGHT.label;
}

function isBeneath(lines: Line[], index: number, above: number): boolean {
  const line = lines[index];
  return !!line?.text && line.indent > (lines[above] as Line).indent;
}
