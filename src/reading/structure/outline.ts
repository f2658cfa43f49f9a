import type { Line } from "../clean/lines.ts";
import { holdsAny } from "../sign.ts";
import { type Applicable, applicableIn } from "./applicable.ts";
import { ignoredLines } from "./ignored-stretches.ts";
import { type Report, reportsOf } from "./test-reports.ts";

/** An output's lines and the structure around each. */
export interface Outline {
  lines: Line[];
  known: Applicable;
  /** Whether each line lies in a diff or in what a test printed. */
  isIgnored: boolean[];
  /** The failed test's report that each line belongs to. */
  reports: (Report | undefined)[];
  /** Whether the output speaks of tests at all. */
  ofTests: boolean;
}

const TEST_WORDS = ["test", "Test", "TEST", "spec", "Spec", "example", "scenario"];

export function outlineOf(lines: Line[]): Outline {
  const text = lines.map((line) => line.shown).join("\n");
  const known = applicableIn(text);
  const isIgnored = ignoredLines(lines, known.ignored);
  const reports = reportsOf(lines, known.failedTests, isIgnored);
  return { lines, known, isIgnored, reports, ofTests: holdsAny(text, TEST_WORDS) };
}
