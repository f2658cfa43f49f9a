import { type Candidate, lastSource } from "./candidate.ts";
import { rootsOf } from "./chains.ts";
import { namesTrouble } from "./complete.ts";
import { lastResort, testsFailed } from "./last-resort.ts";
import type { Line } from "./lines.ts";
import type { Survey } from "./survey.ts";
import { saysNothing } from "./trailer.ts";
import { WEIGHT } from "./weigh.ts";

/** A failure usually ends its run: the bonus is whole within some lines of the end, and half so many lines before. */
const NEAR_END = { bonus: 40, within: 20, halfAt: 150 };
const ABOVE_TRAILER_BONUS = 6;
/** Errors of like weight this close together are one burst, and the first of a burst is its cause. */
const BURST = { gap: 60, slack: 5 };

/** The likeliest cause, then the other candidates that are worth recalling on. */
export function rank(found: Survey, lines: Line[]): Candidate[] {
  const candidates = oneForEachReport(rootsOf(found.candidates, lines));
  const end = lines[lines.length - 1]?.number ?? 0;
  const score = (candidate: Candidate) =>
    candidate.weight +
    NEAR_END.bonus /
      (1 + Math.max(0, end - (lines[candidate.index]?.number ?? 0) - NEAR_END.within) / NEAR_END.halfAt) +
    (candidate.weight < WEIGHT.comparison && found.trailers.includes(lastSource(candidate) + 1)
      ? ABOVE_TRAILER_BONUS
      : 0);
  const ranked = candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);

  const [top] = ranked;
  if (!top || top.weight < WEIGHT.plausible) {
    const guess = lastResort(found, ranked, lines);
    return guess ? [guess] : [];
  }
  // Beside a failed test, a line that only has words of trouble is the runner's way of saying so.
  if (top.weight < WEIGHT.comparison && !namesTrouble(top.text) && testsFailed(found, lines))
    return [{ ...top, is: top.rule === "pytest" ? top.is : "assertion" }];
  const best = errorBeforeAssertion(leaderOfBurst(top, candidates), candidates);
  const others = ranked.filter((other) => other !== best && isWorthRecalling(other, best, candidates.at(-1), lines));
  return [best, ...others.sort((a, b) => Number(a.is === "assertion") - Number(b.is === "assertion"))];
}

/** A test fails once: what follows its first recognised line is that failure's detail. */
function oneForEachReport(candidates: Candidate[]): Candidate[] {
  let settled: Candidate | undefined;
  return candidates.filter((candidate) => {
    const isDetail = settled?.report === candidate.report && candidate.index - (settled?.index ?? 0) < 12;
    if (settled && isDetail && candidate.weight <= settled.weight + BURST.slack) return false;
    if (candidate.report && candidate.weight >= WEIGHT.recognised) settled = candidate;
    return true;
  });
}

function leaderOfBurst(top: Candidate, candidates: Candidate[]): Candidate {
  if (top.fatal && !top.report)
    return candidates.filter((other) => other.fatal && other.weight >= top.weight).pop() ?? top;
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
  return candidates.find((other) => isFailureOfItsOwn(other, best) && other.is !== "assertion") ?? best;
}

function isFailureOfItsOwn(other: Candidate, best: Candidate): boolean {
  if (other.weight < WEIGHT.recognised) return false;
  if (!best.report) return Math.abs(other.index - best.index) < BURST.gap && other.weight > WEIGHT.recognised;
  return other.report !== undefined && other.report !== best.report;
}

function isWorthRecalling(other: Candidate, best: Candidate, last: Candidate | undefined, lines: Line[]): boolean {
  if (best.report || best.is === "assertion") return isFailureOfItsOwn(other, best) && !other.text.endsWith("...");
  const { indent } = lines[best.index] as Line;
  const continuesBest =
    other.index > best.index &&
    other.weight < WEIGHT.recognised &&
    lines.slice(best.index + 1, other.index + 1).every((line) => !line.text || line.indent > indent);
  if (continuesBest || (other.weight <= WEIGHT.place && lines[other.index]?.indent !== 0)) return false;
  // Every line of such a block is tagged, advice included.
  if (other.rule === "level" && lines[other.index]?.tag === "error") return false;
  if (other.weight >= Math.min(best.weight - BURST.slack, WEIGHT.located)) return true;
  // The loudest line may be noise that a passing run prints too, and the run's last words the real cause.
  return (
    other === last &&
    !saysNothing(other.text.slice(other.text.indexOf(": ") + 1)) &&
    other.weight >= WEIGHT.plausible &&
    lines[other.index]?.indent === 0 &&
    lines[other.index]?.tag === ""
  );
}
