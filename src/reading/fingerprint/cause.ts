import type { Candidate } from "../candidates/candidate.ts";
import { survey } from "../candidates/survey.ts";
import { WEIGHT } from "../candidates/weigh.ts";
import { cut, type Line, linesOf, uncut } from "../clean/lines.ts";
import type { Cause, Patterns, ReadOptions } from "../finding.ts";
import { rank } from "../select/rank.ts";
import { classify } from "./classify.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { normalise } from "./normalise.ts";

/** A chosen candidate as it leaves the reader: masked, fingerprinted and classified. */
export function causeOf(candidate: Candidate, lines: Line[], file: string | undefined, options: ReadOptions): Cause {
  const { line, quoted } = quote(candidate, lines, options);
  const normal = normalise(line);
  let evidence: string[] | undefined;
  return {
    fp: fingerprintOf(normal),
    line,
    normal,
    rule: candidate.basis.name,
    file: file === undefined ? null : (options.mask?.(file) ?? file),
    marked: candidate.weight >= WEIGHT.comparison,
    ...classify(candidate, normal),
    // Checking the evidence is a second reading, which can wait until the hint is printed.
    get evidence() {
      evidence ??= evidenceFor(line, quoted, options.patterns);
      return evidence;
    },
    set evidence(value) {
      evidence = value;
    },
  };
}

/** The candidate's words and the lines that they came from, with secrets masked. */
export function quote(
  candidate: Candidate,
  lines: Line[],
  { mask, patterns }: ReadOptions,
): { line: string; quoted: string[] } {
  const { report, sources, text } = candidate;
  const heading = report && report.index < (sources[0] ?? 0) ? [report.index] : [];
  const quoted: string[] = [];
  let wasMasked = false;
  for (const index of heading.concat(sources)) {
    const source = lines[index] as Line;
    const shown = mask ? cut(mask(uncut(source))) : source.shown;
    quoted.push(shown);
    wasMasked ||= shown !== source.shown;
  }
  const words = wasMasked ? (likeliestIn(quoted, patterns) ?? quoted.slice(heading.length).join(" ")) : text;
  // A secret's name and its value can be on two lines that are now one.
  return { line: oneLine(mask && sources.length > 1 ? mask(words) : words), quoted };
}

/** The quoted lines if they give this line again, else the line itself. */
function evidenceFor(line: string, quoted: string[], patterns: Patterns | undefined): string[] {
  return oneLine(likeliestIn(quoted, patterns) ?? "") === line ? quoted : [line];
}

function likeliestIn(quoted: string[], patterns: Patterns | undefined): string | undefined {
  const lines = linesOf(quoted.join("\n"));
  return rank(survey(lines, patterns), lines)[0]?.text;
}

function oneLine(text: string): string {
  return cut(text.replaceAll("\t", " ").trim());
}
