import type { Rule } from "../../packs/format.ts";
import type { Basis } from "../basis.ts";
import type { Line } from "../clean/lines.ts";
import type { Outline } from "../structure/outline.ts";
import type { Report } from "../structure/test-reports.ts";

/** A line, or a few joined, that may state the cause. */
export interface Candidate {
  /** Where the words start. */
  index: number;
  /** Every line that it was read from, in order. */
  sources: number[];
  text: string;
  weight: number;
  basis: Basis;
  is?: Rule["is"] | undefined;
  fatal?: boolean | undefined;
  whole?: boolean | undefined;
  keep?: boolean | undefined;
  report?: Report | undefined;
}

const WITHIN = 6;
const LONGEST_PARAGRAPH = 4;

/** The candidate that a format's rule finds at this line. */
export function byFormat({ lines, known }: Outline, index: number): Candidate | undefined {
  const { text, tag } = lines[index] as Line;
  for (const { basis, rule } of known.causes) {
    if ((tag === "minor") !== (rule.warns ?? false)) continue;
    const candidate = text.includes(rule.has) && applyRule(basis, rule, lines, index);
    if (candidate) return candidate;
  }
  return undefined;
}

function applyRule(basis: Basis, rule: Rule, lines: Line[], index: number): Candidate | undefined {
  const { text } = lines[index] as Line;
  const match = rule.line.exec(text);
  if (!match) return undefined;
  const later = rule.next ? laterLines(rule, rule.next, lines, index) : [];
  if (rule.next && later.length === 0 && !rule.optional) return undefined;
  const rest = later.map((i) => lines[i]?.text).join(" ");
  const said = rule.say ? rule.say(match, rule.next?.exec(rest) ?? undefined) : `${text} ${rest}`.trimEnd();
  return {
    index: said === rest ? (later[0] ?? index) : index,
    sources: [index, ...later],
    text: said,
    weight: rule.weight ?? 90,
    basis,
    is: rule.is,
    fatal: rule.fatal,
    whole: rule.whole,
    keep: rule.keep,
  };
}

/** Adds later lines to a candidate's words. */
export function extend(candidate: Candidate, lines: Line[], indexes: number[]): void {
  for (const i of indexes) {
    if (candidate.sources.includes(i)) continue;
    candidate.sources.push(i);
    candidate.text += ` ${lines[i]?.text}`;
  }
}

export function lastSource(candidate: Candidate): number {
  return candidate.sources.at(-1) ?? candidate.index;
}

function laterLines(rule: Rule, next: RegExp, lines: Line[], index: number): number[] {
  const { indent, text } = lines[index] as Line;
  for (let i = index + 1; i <= index + (rule.within ?? WITHIN); i++) {
    const line = lines[i];
    if (!line || line.text === text) break;
    if ((rule.outdented && line.indent > indent) || !next.test(line.text)) continue;
    const found = [i];
    const goesOn = (): boolean =>
      !lines[i]?.text.endsWith(".") && !!lines[++i]?.text && lines[i]?.indent === line.indent;
    while (rule.wrapped && found.length < LONGEST_PARAGRAPH && goesOn()) found.push(i);
    return found;
  }
  return [];
}
