import { asserts, compares, valueLines } from "./assertion.ts";
import { applyRule, type Candidate, extend, lastSource } from "./candidate.ts";
import type { Patterns } from "./finding.ts";
import { type Known, knownIn } from "./known.ts";
import { type Line, neighbour } from "./lines.ts";
import { messageOf } from "./message.ts";
import { asideLines, isNoise } from "./noise.ts";
import { type Report, reportsOf } from "./reports.ts";
import { SURE } from "./vocabulary.ts";
import { isRoutine, weigh } from "./weigh.ts";
import { isGeneric, phrasesIn } from "./words.ts";

export interface Survey {
  candidates: Candidate[];
  reports: Report[];
  /** The lines that only say that something failed. */
  trailers: number[];
}

interface Scene {
  lines: Line[];
  known: Known;
  reports: (Report | undefined)[];
}

const USER_WEIGHT = 120;
const ASIDE_WEIGHT = 15;
const IN_REPORT_BONUS = 10;

/** Every line that may state a cause, in the output's order. */
export function survey(lines: Line[], patterns: Patterns | undefined): Survey {
  const known = knownIn(lines);
  const aside = asideLines(lines, known.asides);
  const scene: Scene = { lines, known, reports: reportsOf(lines, known.failedTests, aside) };
  const found: Survey = { candidates: [], reports: [], trailers: [] };
  const isUsersNoise = (i: number) => patterns?.noise.some((noise) => lines[i]?.shown.search(noise) !== -1);

  for (let index = 0; index < lines.length; index++) {
    const { text, shown } = lines[index] as Line;
    const report = scene.reports[index];
    if (report?.index === index) found.reports.push(report);
    if (!text) continue;
    if (patterns?.errors.some((error) => shown.search(error) >= 0) && !isUsersNoise(index)) {
      found.candidates.push({ index, sources: [index], text, weight: USER_WEIGHT, rule: "your pattern", is: "error" });
      continue;
    }
    const candidate = byFormat(scene, index) ?? (report?.index === index ? undefined : byWords(scene, index));
    if (!candidate) {
      if (isTrailer(text, known)) found.trailers.push(index);
      continue;
    }
    if (aside[index]) {
      if (candidate.weight < 80) continue;
      candidate.weight = ASIDE_WEIGHT;
    } else candidate.report = report;
    complete(candidate, scene);
    index = lastSource(candidate);
    if (candidate.sources.some(isUsersNoise)) continue;
    if (saysNothing(candidate, known)) found.trailers.push(candidate.index);
    else found.candidates.push(candidate);
  }
  return found;
}

function byFormat({ lines, known }: Scene, index: number): Candidate | undefined {
  if (lines[index]?.tag === "warning") return undefined;
  for (const { name, rule } of known.causes) {
    const candidate = applyRule(name, rule, lines, index);
    if (candidate) return candidate;
  }
  return undefined;
}

function byWords({ lines, reports }: Scene, index: number): Candidate | undefined {
  const { text, tag } = lines[index] as Line;
  const report = reports[index];
  const opensReport = report?.message !== undefined && neighbour(lines, index, -1) === report.index;
  let found = weigh(lines, index);
  const least = (weight: number, rule: string) => {
    if (!found || found.weight < weight) found = { weight, rule };
  };
  if (
    asserts(text) &&
    (tag === "pytest" ? found : (!text.startsWith("assert") && !text.startsWith("expect(")) || opensReport)
  )
    least(78, "assertion");
  else if (opensReport) least(78, "test message");
  else if (report && index - report.index < 12 && tag !== "pytest" && compares(text) && !isRoutine(text))
    least(60, "assertion");
  if (!found || isNoise(lines, index)) return undefined;
  const bonus = report && found.weight >= 60 ? Math.min(IN_REPORT_BONUS, 92 - found.weight) : 0;
  const is = opensReport && report.message === "assertion" && !namesTrouble(text) ? "assertion" : undefined;
  return { index, sources: [index], text, weight: found.weight + bonus, rule: found.rule, is };
}

/** Settles whether the candidate is an assertion, and adds the lines that hold its subject. */
function complete(candidate: Candidate, { lines, known }: Scene): void {
  const next = neighbour(lines, lastSource(candidate), 1, 2);
  const line = lines[next];
  const announces = candidate.text.endsWith(":") && candidate.weight >= 40;
  if (announces && line && !isNoise(lines, next) && !isTrailer(line.text, known) && !standsAlone(lines, next))
    extend(candidate, lines, [next]);

  if (
    candidate.is === undefined &&
    (asserts(candidate.text) ||
      (candidate.report &&
        candidate.rule !== "diagnostic" &&
        compares(candidate.text) &&
        !namesTrouble(candidate.text)))
  ) {
    candidate.is = "assertion";
  }
  if (candidate.is === "assertion") extend(candidate, lines, valueLines(lines, lastSource(candidate)));
}

function standsAlone(lines: Line[], index: number): boolean {
  return (weigh(lines, index)?.weight ?? 0) >= 66;
}

function namesTrouble(text: string): boolean {
  return phrasesIn(text).some(({ strength }) => strength === SURE) && !/\b(?:want|got)\b/.test(text);
}

function isTrailer(text: string, known: Known): boolean {
  return known.trailers.some((phrase) => text.includes(phrase));
}

function saysNothing({ text, is }: Candidate, known: Known): boolean {
  return isTrailer(text, known) || (is !== "assertion" && isGeneric(messageOf(text)));
}
