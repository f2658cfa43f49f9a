import { BASIS } from "../basis.ts";
import { type Line, neighbour } from "../clean/lines.ts";
import type { Pattern, Patterns } from "../finding.ts";
import { CHAIN_LINKS } from "../select/chains.ts";
import { holdsAny, startsWithAny } from "../sign.ts";
import { type Outline, outlineOf } from "../structure/outline.ts";
import type { Report } from "../structure/test-reports.ts";
import { asserts, compares } from "./assertion.ts";
import { byFormat, type Candidate, lastSource } from "./candidate.ts";
import { complete } from "./complete.ts";
import { isHeadline } from "./headlines.ts";
import { isNoise, isRoutine } from "./noise.ts";
import { isKnownTrailer, isTrailer } from "./trailer.ts";
import { WEIGHT, type Weight, weigh } from "./weigh.ts";

export interface Survey {
  /** Every line that may state a cause, in the output's order. */
  candidates: Candidate[];
  reports: Report[];
  /** The lines that only say that something failed. */
  trailers: number[];
  /** The lines that the user's patterns or an aside rule out. */
  excluded: Set<number>;
}

const GLANCE = { lastLines: 3, nearEnd: 100 };
const STANDS_OUT = ["rror", "ERROR", "xception", "ssert", "xpect", "atal", "Caused by"];
const IN_REPORT = { bonus: 10, most: 92 };
/** How far below a failed test's heading a comparison still reads as its message. */
const MESSAGE_WITHIN = 12;

/** Weighing every line's words costs milliseconds, which output that ends in a recognised error need not pay. */
export function survey(lines: Line[], patterns: Patterns | undefined): Survey {
  const outline = outlineOf(lines);
  const glance = scan(outline, patterns, lines.length - GLANCE.lastLines);
  const settled = glance.candidates.some(
    (each) => each.weight >= WEIGHT.recognised && each.index > lines.length - GLANCE.nearEnd && !isHeadline(each),
  );
  return settled || lines.length <= GLANCE.lastLines ? glance : scan(outline, patterns, 0);
}

/** Before `closelyFrom`, only lines that stand out are weighed. */
function scan(outline: Outline, patterns: Patterns | undefined, closelyFrom: number): Survey {
  const { lines } = outline;
  const found: Survey = { candidates: [], reports: [], trailers: [], excluded: new Set() };
  const matches = (list: Pattern[] | undefined, i: number) =>
    list?.length && list.some((own) => lines[i]?.shown.search(own) !== -1);
  let taken = -1;
  for (let index = 0; index < lines.length; index++) {
    const { text } = lines[index] as Line;
    const report = outline.reports[index];
    if (report?.index === index) found.reports.push(report);
    if (!text) continue;
    if (matches(patterns?.noise, index)) found.excluded.add(index);
    else if (matches(patterns?.errors, index)) {
      found.candidates.push({
        index,
        sources: [index],
        text,
        weight: WEIGHT.own,
        basis: { name: "your pattern" },
        is: "error",
      });
    } else if (outline.isIgnored[index]) found.excluded.add(index);
    else if (index > taken) {
      const candidate =
        byFormat(outline, index) ??
        (report?.index === index ? undefined : byWords(outline, index, index >= closelyFrom));
      // A trailer that ends in a colon must not take the cause below it along.
      if (candidate?.sources.length === 1 && !candidate.is && text.endsWith(":") && isKnownTrailer(text, outline.known))
        found.trailers.push(index);
      else if (candidate) {
        candidate.report = report;
        complete(candidate, outline);
        taken = lastSource(candidate);
        if (candidate.sources.some((i) => matches(patterns?.noise, i))) continue;
        if (isTrailer(candidate, outline.known)) found.trailers.push(...candidate.sources);
        else found.candidates.push(candidate);
      } else if (isKnownTrailer(text, outline.known)) found.trailers.push(index);
    }
  }
  return found;
}

function byWords(outline: Outline, index: number, closely: boolean): Candidate | undefined {
  const { lines, reports } = outline;
  const report = reports[index];
  const opensReport = report?.message !== undefined && neighbour(lines, index, -1) === report.index;
  const { text, tag } = lines[index] as Line;
  const standsOut =
    opensReport ||
    tag === "error" ||
    tag === "failure" ||
    (report?.tagged ? startsWithAny(text, CHAIN_LINKS) : holdsAny(text, STANDS_OUT));
  if (!closely && !standsOut) return undefined;
  const general = weigh(lines, index);
  const ofTest =
    (general?.weight ?? 0) < WEIGHT.assertion ? weighAsTestFailure(outline, index, opensReport) : undefined;
  const found = ofTest && ofTest.weight > (general?.weight ?? 0) ? ofTest : general;
  if (!found || isNoise(lines, index)) return undefined;
  const counts = report && found.weight >= WEIGHT.comparison;
  const weight = counts ? Math.min(found.weight + IN_REPORT.bonus, IN_REPORT.most) : found.weight;
  const is = opensReport && report.message === "assertion" && !found.basis.thrown ? "assertion" : undefined;
  return { index, sources: [index], text, weight, basis: found.basis, is };
}

function weighAsTestFailure({ lines, reports }: Outline, index: number, opensReport: boolean): Weight | undefined {
  const { text, tag, indent } = lines[index] as Line;
  if (tag === "failure") return undefined;
  if (opensReport) return { weight: WEIGHT.assertion, basis: BASIS.testMessage };
  const isSource = indent > 0 && (text.startsWith("assert") || text.startsWith("expect("));
  if (!isSource && asserts(text)) return { weight: WEIGHT.assertion, basis: { name: "assertion" } };
  const report = reports[index];
  const isMessage =
    report && index - report.index < MESSAGE_WITHIN && compares(text) && !isRoutine(lines[index] as Line);
  return isMessage ? { weight: WEIGHT.comparison, basis: { name: "assertion" } } : undefined;
}
