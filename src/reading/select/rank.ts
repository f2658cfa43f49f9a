import { allOf } from "../../packs/output.ts";
import type { Candidate } from "../candidates/candidate.ts";
import { namesTrouble } from "../candidates/complete.ts";
import { withoutHeadlines } from "../candidates/headlines.ts";
import type { Survey } from "../candidates/survey.ts";
import { WEIGHT } from "../candidates/weigh.ts";
import type { Line } from "../clean/lines.ts";
import { startsWithAny } from "../sign.ts";
import { rootsOf } from "./chains.ts";
import { fatalWarning } from "./fatal-warning.ts";
import { lastResort, testsFailed } from "./last-resort.ts";
import { BURST, isAnotherFailure, isWorthRecalling } from "./other-causes.ts";

/** A failure usually ends its run: the bonus is whole within some lines of the end, and half so many lines before. */
const NEAR_END = { bonus: 40, within: 20, halfAt: 150 };
const DETAIL_WITHIN = 12;
const ABRIDGED = allOf("abridged");

/** The likeliest cause, then the other candidates that are worth recalling on. */
export function rank(found: Survey, lines: Line[]): Candidate[] {
  const candidates = oneForEachReport(withoutHeadlines(rootsOf(found.candidates, lines)));
  const ranked = candidates
    .map((candidate) => ({ candidate, score: scoreOf(candidate, lines) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);

  const [top] = ranked;
  const warning = (top?.weight ?? 0) < WEIGHT.label && fatalWarning(lines, found.excluded);
  if (warning) return [warning];
  if (!top || top.weight < WEIGHT.plausible) {
    const guess =
      !startsWithAny(lines.findLast(({ text }) => text)?.text ?? "", ABRIDGED) && lastResort(found, ranked, lines);
    return guess ? [guess] : [];
  }
  // Beside a failed test, a line that only has words of trouble is an unknown runner's way of saying so.
  const onlyWords = top.weight < WEIGHT.comparison && !top.basis.tagged && !namesTrouble(top.text);
  if (onlyWords && testsFailed(found, lines)) return [{ ...top, is: "assertion" }];

  const best = errorBeforeAssertion(leaderOfBurst(top, candidates), candidates);
  const others = ranked.filter((other) => other !== best && isWorthRecalling(other, best, candidates.at(-1), lines));
  return [best, ...others.sort((a, b) => Number(a.is === "assertion") - Number(b.is === "assertion"))];
}

function scoreOf(candidate: Candidate, lines: Line[]): number {
  const toEnd = (lines.at(-1)?.number ?? 0) - (lines[candidate.index]?.number ?? 0);
  const nearness = 1 / (1 + Math.max(0, toEnd - NEAR_END.within) / NEAR_END.halfAt);
  return candidate.weight + NEAR_END.bonus * nearness;
}

/** A test fails once: what follows its first recognised line is that failure's detail. */
function oneForEachReport(candidates: Candidate[]): Candidate[] {
  let first: Candidate | undefined;
  return candidates.filter((candidate) => {
    const { report, index, weight } = candidate;
    if (first && first.report === report && index - first.index < DETAIL_WITHIN && weight <= first.weight + BURST.slack)
      return false;
    if (report && weight >= WEIGHT.recognised) first = candidate;
    return true;
  });
}

/** The first error of a burst caused the rest. Of a program's tracebacks, though, it survived all but the last. */
function leaderOfBurst(top: Candidate, candidates: Candidate[]): Candidate {
  if (top.fatal && !top.report)
    return candidates.filter(({ fatal, weight }) => fatal && weight >= top.weight).pop() ?? top;
  let leader = top;
  for (let i = candidates.indexOf(top) - 1; i >= 0; i--) {
    const earlier = candidates[i] as Candidate;
    if (leader.index - earlier.index > BURST.gap) break;
    if (earlier.weight >= top.weight - BURST.slack && !!earlier.report === !!top.report) leader = earlier;
  }
  return leader;
}

/** An exception in one test can be learned from; the assertion beside it cannot. */
function errorBeforeAssertion(best: Candidate, candidates: Candidate[]): Candidate {
  if (best.is !== "assertion") return best;
  return candidates.find((other) => other.is !== "assertion" && isAnotherFailure(other, best)) ?? best;
}
