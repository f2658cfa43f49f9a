import { asideLines } from "./asides.ts";
import { type Known, knownIn } from "./known.ts";
import type { Line } from "./lines.ts";
import { type Report, reportsOf } from "./reports.ts";
import { holdsAny } from "./sign.ts";

/** An output's lines and the structure around each. */
export interface Scene {
  lines: Line[];
  known: Known;
  /** Whether each line lies in a diff or in what a test printed. */
  aside: boolean[];
  /** The failed test's report that each line belongs to. */
  reports: (Report | undefined)[];
  /** Whether the output speaks of tests at all. */
  ofTests: boolean;
}

const TEST_WORDS = ["test", "Test", "TEST", "spec", "Spec", "example", "scenario"];

export function sceneOf(lines: Line[]): Scene {
  const text = lines.map((line) => line.text).join("\n");
  const known = knownIn(text);
  const aside = asideLines(lines, known.asides);
  const reports = reportsOf(lines, known.failedTests, aside);
  return { lines, known, aside, reports, ofTests: holdsAny(text, TEST_WORDS) };
}
