import type { Candidate } from "../candidates/candidate.ts";
import { saysNothing } from "../candidates/trailer.ts";
import { WEIGHT } from "../candidates/weigh.ts";
import type { Line } from "../clean/lines.ts";

/** Errors of like weight this many lines apart, or fewer, are one burst. */
export const BURST = { gap: 60, slack: 5 };

/** Whether recall may fire on `other` too. `last` is the output's last candidate. */
export function isWorthRecalling(
  other: Candidate,
  best: Candidate,
  last: Candidate | undefined,
  lines: Line[],
): boolean {
  // A runner's summary repeats each message, cut to the terminal's width.
  if (best.report || best.is === "assertion") return isAnotherFailure(other, best) && !other.text.endsWith("...");
  const { indent, tag } = lines[other.index] as Line;
  // Some tools tag every line of a report as an error, advice included.
  const isOnlyTagged = other.basis.levelOnly && tag === "error";
  if (isOnlyTagged || isDetailOf(other, best, lines) || (indent > 0 && other.weight <= WEIGHT.place)) return false;
  if (other.weight >= Math.min(best.weight - BURST.slack, WEIGHT.located)) return true;
  // The loudest line may be noise that a passing run prints too, and the run's last words the real cause.
  const isLastWords = other === last && other.weight >= WEIGHT.plausible && indent === 0 && tag === "";
  return isLastWords && !saysNothing(other.text.slice(other.text.indexOf(": ") + 1));
}

/** Whether `other` is the failure of another test than the one that `best` failed. */
export function isAnotherFailure(other: Candidate, best: Candidate): boolean {
  if (!best.report) return other.weight > WEIGHT.recognised && Math.abs(other.index - best.index) < BURST.gap;
  return other.weight >= WEIGHT.recognised && other.report !== undefined && other.report !== best.report;
}

function isDetailOf(other: Candidate, best: Candidate, lines: Line[]): boolean {
  if (other.index < best.index || other.weight >= WEIGHT.recognised) return false;
  const { indent } = lines[best.index] as Line;
  return lines.slice(best.index + 1, other.index + 1).every((line) => !line.text || line.indent > indent);
}
