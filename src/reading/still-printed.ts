import type { Candidate } from "./candidates/candidate.ts";
import { survey } from "./candidates/survey.ts";
import { linesOf } from "./clean/lines.ts";
import type { Cause, ReadOptions } from "./finding.ts";
import { quote } from "./fingerprint/cause.ts";
import { normalise } from "./fingerprint/normalise.ts";

const PLACEHOLDER = /<\w+>/g;
const PLAIN_WORD = /[A-Za-z]{3,}/g;
/** A line with the same normal form has at least this share of its words; a cause may span two lines. */
const ALIKE = 0.4;
const MOST_COMPARED = 60;
const AROUND = 4;

/** The fingerprints of the causes that a passing run printed too, which therefore did not cause the failure. */
export function stillPrinted(
  causes: Pick<Cause, "fp" | "normal">[],
  passingOutput: string,
  options: ReadOptions = {},
): Set<string> {
  const printed = new Set<string>();
  for (const { fp, normal } of causes) {
    const lines = linesOf(passingOutput, undefined, (texts) => likeliest(texts, normal));
    const single = lines.map(
      ({ text }, index): Candidate => ({ index, sources: [index], text, weight: 0, basis: { name: "" } }),
    );
    const candidates = [...survey(lines, options.patterns).candidates, ...single];
    if (candidates.some((one) => one.text && normalise(quote(one, lines, options).line) === normal)) printed.add(fp);
  }
  return printed;
}

/** Normalising is too slow for every line: the ones that share most words with the cause, and their neighbours. */
function likeliest(texts: string[], normal: string): number[] {
  const words = normal.replace(PLACEHOLDER, " ").match(PLAIN_WORD) ?? [];
  const alike = new Map<string, { index: number; shared: number }>();
  texts.forEach((text, index) => {
    let shared = 0;
    for (const word of words) if (text.includes(word)) shared++;
    if (shared >= words.length * ALIKE) alike.set(text, { index, shared });
  });
  const chosen = new Set<number>();
  for (const { index } of [...alike.values()].sort((a, b) => b.shared - a.shared).slice(0, MOST_COMPARED)) {
    for (let i = Math.max(0, index - AROUND); i <= Math.min(texts.length - 1, index + AROUND); i++) chosen.add(i);
  }
  return [...chosen].sort((a, b) => a - b);
}
