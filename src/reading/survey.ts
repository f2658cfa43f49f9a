import { asserts, compares } from "./assertion.ts";
import { byFormat, type Candidate, lastSource } from "./candidate.ts";
import { PYTHON_LINKS } from "./chains.ts";
import { complete } from "./complete.ts";
import type { Pattern, Patterns } from "./finding.ts";
import { type Line, neighbour } from "./lines.ts";
import { isNoise, isRoutine } from "./noise.ts";
import type { Report } from "./reports.ts";
import { type Scene, sceneOf } from "./scene.ts";
import { holdsAny, startsWithAny } from "./sign.ts";
import { isKnownTrailer, isTrailer, reportsStatus } from "./trailer.ts";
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
  const scene = sceneOf(lines);
  const glance = scan(scene, patterns, lines.length - GLANCE.lastLines);
  const settled = glance.candidates.some(
    ({ weight, index }) => weight >= WEIGHT.recognised && index > lines.length - GLANCE.nearEnd,
  );
  return settled || lines.length <= GLANCE.lastLines ? glance : scan(scene, patterns, 0);
}

/** Before `closelyFrom`, only lines that stand out are weighed. */
function scan(scene: Scene, patterns: Patterns | undefined, closelyFrom: number): Survey {
  const { lines } = scene;
  const found: Survey = { candidates: [], reports: [], trailers: [], excluded: new Set() };
  const matches = (list: Pattern[] | undefined, i: number) =>
    list?.length && list.some((own) => lines[i]?.shown.search(own) !== -1);
  let taken = -1;
  for (let index = 0; index < lines.length; index++) {
    const { text } = lines[index] as Line;
    const report = scene.reports[index];
    if (report?.index === index) found.reports.push(report);
    if (!text) continue;
    if (matches(patterns?.noise, index)) found.excluded.add(index);
    else if (matches(patterns?.errors, index)) {
      found.candidates.push({ index, sources: [index], text, weight: WEIGHT.own, rule: "your pattern", is: "error" });
    } else if (scene.aside[index]) found.excluded.add(index);
    else if (index > taken) {
      const candidate =
        byFormat(scene, index) ?? (report?.index === index ? undefined : byWords(scene, index, index >= closelyFrom));
      if (candidate) {
        candidate.report = report;
        complete(candidate, scene);
        taken = lastSource(candidate);
        if (candidate.sources.some((i) => matches(patterns?.noise, i))) continue;
        if (isTrailer(candidate, scene.known)) found.trailers.push(index);
        else found.candidates.push(reportsStatus(candidate.text) ? { ...candidate, weight: WEIGHT.faint } : candidate);
      } else if (isKnownTrailer(text, scene.known)) found.trailers.push(index);
    }
  }
  return found;
}

function byWords(scene: Scene, index: number, closely: boolean): Candidate | undefined {
  const { lines, reports } = scene;
  const report = reports[index];
  const opensReport = report?.message !== undefined && neighbour(lines, index, -1) === report.index;
  const { text, tag } = lines[index] as Line;
  const standsOut =
    opensReport ||
    tag === "error" ||
    tag === "pytest" ||
    (report?.tagged ? startsWithAny(text, PYTHON_LINKS) : holdsAny(text, STANDS_OUT));
  if (!closely && !standsOut) return undefined;
  const general = weigh(lines, index);
  const ofTest = (general?.weight ?? 0) < WEIGHT.assertion ? weighAsTestFailure(scene, index, opensReport) : undefined;
  const found = ofTest && ofTest.weight > (general?.weight ?? 0) ? ofTest : general;
  if (!found || isNoise(lines, index)) return undefined;
  const counts = report && found.weight >= WEIGHT.comparison;
  const weight = counts ? Math.min(found.weight + IN_REPORT.bonus, IN_REPORT.most) : found.weight;
  const is = opensReport && report.message === "assertion" && found.rule !== "exception" ? "assertion" : undefined;
  return { index, sources: [index], text, weight, rule: found.rule, is };
}

function weighAsTestFailure({ lines, reports }: Scene, index: number, opensReport: boolean): Weight | undefined {
  const { text, tag, indent } = lines[index] as Line;
  if (tag === "pytest") return undefined;
  if (opensReport) return { weight: WEIGHT.assertion, rule: "test message" };
  const isSource = indent > 0 && (text.startsWith("assert") || text.startsWith("expect("));
  if (!isSource && asserts(text)) return { weight: WEIGHT.assertion, rule: "assertion" };
  const report = reports[index];
  const isMessage =
    report && index - report.index < MESSAGE_WITHIN && compares(text) && !isRoutine(lines[index] as Line);
  return isMessage ? { weight: WEIGHT.comparison, rule: "assertion" } : undefined;
}
