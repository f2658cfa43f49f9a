import type { Candidate } from "./candidate.ts";
import { causeOf } from "./cause.ts";
import type { Cause, ReadOptions } from "./finding.ts";
import { type Line, linesOf } from "./lines.ts";
import { survey } from "./survey.ts";

const PLACEHOLDER = /<\w+>/g;
const PLAIN_WORD = /[A-Za-z]{3,}/g;
const MOST_COMPARED = 300;

/** The fingerprints of the causes that a passing run printed too, which therefore did not cause the failure. */
export function stillPrinted(
  causes: Pick<Cause, "fp" | "normal">[],
  passingOutput: string,
  options: ReadOptions = {},
): Set<string> {
  const printed = new Set<string>();
  if (causes.length === 0 || passingOutput === "") return printed;
  const lines = linesOf(passingOutput);
  const joined = survey(lines, options.patterns).candidates;
  const single = lines.map(
    ({ text }: Line, index): Candidate => ({ index, sources: [index], text, weight: 0, rule: "" }),
  );
  for (const { fp, normal } of causes) {
    // Normalising is too slow for every line, and a line with the same normal form has most of its words.
    const words = normal.replace(PLACEHOLDER, " ").match(PLAIN_WORD) ?? [];
    const resembles = ({ text }: Candidate) =>
      text !== "" && words.filter((word) => text.includes(word)).length >= words.length * 0.6;
    const alike = new Map([...single, ...joined].filter(resembles).map((candidate) => [candidate.text, candidate]));
    if (
      [...alike.values()]
        .slice(0, MOST_COMPARED)
        .some((candidate) => causeOf(candidate, lines, options).normal === normal)
    )
      printed.add(fp);
  }
  return printed;
}
