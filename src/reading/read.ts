import type { Candidate } from "./candidates/candidate.ts";
import { survey } from "./candidates/survey.ts";
import { linesOf } from "./clean/lines.ts";
import type { Cause, Finding, ReadOptions } from "./finding.ts";
import { causeOf } from "./fingerprint/cause.ts";
import { classOfStatus } from "./fingerprint/classify.ts";
import { filesOf, locationsOf } from "./fingerprint/files.ts";
import { normalise } from "./fingerprint/normalise.ts";
import { rank } from "./select/rank.ts";
import { testNames } from "./structure/test-reports.ts";

export { stillPrinted } from "./still-printed.ts";

const MOST_CAUSES = 5;
/** One error can repeat thousands of times; the search for different ones stops after this many. */
const MOST_COMPARED = 200;
const MOST_FAILED_TESTS = 100;

/** What a failed run's output says. */
export function read(output: string, options: ReadOptions = {}): Finding {
  const lines = linesOf(output, options.patterns);
  const found = survey(lines, options.patterns);
  const causes: Cause[] = [];
  const places: { locations: string[]; line: string }[] = [];
  for (const candidate of distinct(rank(found, lines))) {
    const locations = locationsOf(candidate, lines);
    const cause = causeOf(candidate, lines, locations[0], options);
    // Masking can make two lines one.
    if (!causes.some(({ fp }) => fp === cause.fp)) causes.push(cause);
    places.push({ locations, line: cause.line });
  }
  const [first] = causes;
  const byStatus = classOfStatus(options.exit);
  if (first?.kind === "error" && byStatus) first.class = byStatus;
  const masked = (texts: string[]) => texts.map((text) => options.mask?.(text) ?? text);

  return {
    kind: first?.kind ?? "silent",
    class: first?.class ?? byStatus ?? "nonzero",
    causes,
    files: masked(filesOf(places)),
    failedTests: masked(testNames(found.reports).slice(0, MOST_FAILED_TESTS)),
  };
}

/** The cause that a stored error line stands for under today's rules: from its evidence if that still holds it. */
export function rereadCause(evidence: string[], line: string, options: ReadOptions = {}): Cause {
  const lines = linesOf(line.replaceAll("\n", " "));
  const text = lines[0]?.text ?? "";
  const itself = causeOf(
    { index: 0, sources: [0], text, weight: 0, basis: { name: "as given" } },
    lines,
    undefined,
    options,
  );
  const { causes } = read(evidence.length > 0 ? evidence.join("\n") : line, options);
  const overlaps = (cause: Cause) =>
    text !== "" && (cause.line.includes(itself.line) || itself.line.includes(cause.line));
  return causes.find(({ fp }) => fp === itself.fp) ?? causes.find(overlaps) ?? itself;
}

/** The first few candidates that differ, leaving out any that repeats another's words with more or less around them. */
function distinct(ranked: Candidate[]): Candidate[] {
  if (ranked.length < 2) return ranked;
  const kept: { candidate: Candidate; normal: string }[] = [];
  for (const candidate of ranked.slice(0, MOST_COMPARED)) {
    const normal = normalise(candidate.text);
    if (!kept.some((other) => other.normal.endsWith(normal) || normal.endsWith(other.normal)))
      kept.push({ candidate, normal });
    if (kept.length === MOST_CAUSES) break;
  }
  return kept.map(({ candidate }) => candidate);
}
