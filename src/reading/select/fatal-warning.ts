import type { Candidate } from "../candidates/candidate.ts";
import { saysNothing } from "../candidates/trailer.ts";
import type { Line } from "../clean/lines.ts";

const VERDICT =
  /due to warnings|too many warnings|warnings (?:are |being )?treated as errors|warnings found and -Werror/;
const WARNING = /(?:^|[:\d] +)[Ww]arning(?::| {2}) *\S/;
const HAS_PLACE = /^\S*:\d/;
const VERDICT_WITHIN = 8;

/** The first warning of a run that ends by saying that it failed for its warnings. */
export function fatalWarning(lines: Line[], excluded: Set<number>): Candidate | undefined {
  const verdict = lines.findLastIndex(({ text }) => text.includes("warnings") && VERDICT.test(text));
  if (verdict < Math.max(0, lines.length - VERDICT_WITHIN)) return undefined;
  const index = lines.findIndex(({ text }, i) => WARNING.test(text) && !saysNothing(text) && !excluded.has(i));
  const text = lines[index]?.text;
  if (!text || index >= verdict) return undefined;
  return {
    index,
    sources: [index, verdict],
    text,
    weight: 0,
    basis: { name: "fatal warning" },
    is: HAS_PLACE.test(text) ? "lint" : "error",
  };
}
