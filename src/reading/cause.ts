import type { Candidate } from "./candidate.ts";
import { classify } from "./classify.ts";

import type { Cause, ReadOptions } from "./finding.ts";
import { hash64 } from "./hash.ts";
import { cut, type Line, linesOf, uncut } from "./lines.ts";
import { normalise } from "./normalise.ts";
import { rank } from "./rank.ts";
import { survey } from "./survey.ts";

/** A chosen candidate as it leaves the reader: masked, fingerprinted, classified, with its evidence. */
export function causeOf(candidate: Candidate, lines: Line[], file: string | undefined, options: ReadOptions): Cause {
  const mask = options.mask ?? ((text: string) => text);
  const { line, evidence } = quote(candidate, lines, options);
  const normal = normalise(line);

  return {
    fp: hash64(normal),
    line,
    normal,
    rule: candidate.rule,
    evidence,
    file: file === undefined ? null : mask(file),
    ...classify(candidate, normal),
  };
}

/** The candidate's words with secrets masked, and lines that give those words again. */
export function quote(
  candidate: Candidate,
  lines: Line[],
  { mask, patterns }: ReadOptions,
): { line: string; evidence: string[] } {
  const heading =
    candidate.report && candidate.report.index < (candidate.sources[0] ?? 0) ? [candidate.report.index] : [];
  const sources = [...heading, ...candidate.sources].map((i) => lines[i] as Line);
  const evidence = sources.map((source) => (mask ? cut(mask(uncut(source))) : source.shown));
  const wasMasked = evidence.some((text, i) => text !== sources[i]?.shown);
  const tidy = (text: string) => cut((mask && sources.length > 1 ? mask(text) : text).replaceAll("\t", " "));
  if (!wasMasked && evidence.length === 1) return { line: tidy(candidate.text), evidence };

  const alone = linesOf(evidence.join("\n"));
  const again = rank(survey(alone, patterns), alone)[0]?.text;
  const line = tidy(
    wasMasked
      ? (again ??
          alone
            .slice(heading.length)
            .map(({ text }) => text)
            .join(" "))
      : candidate.text,
  );
  return { line, evidence: again !== undefined && cut(again.replaceAll("\t", " ")) === line ? evidence : [line] };
}
