import { allOf } from "../../packs/output.ts";
import type { Line } from "../clean/lines.ts";
import { holdsAny, type Sign, showsAny } from "../sign.ts";

const ASSERTION_NAMES = [
  "AssertionError",
  "AssertionFailed",
  "AssertionException",
  "ailed assert",
  "ssertion failure",
  "ASSERT:",
];
const ASSERTIONS: Sign[] = [
  { has: "assert", line: /^assert[ (]/ },
  // A `static assertion` is the compiler's.
  { has: "ssertion", line: /(?:^|[^c] )[Aa]ssertion\b.*\bfailed/ },
  ...allOf("assertions"),
];
const COMPARES =
  /\b(?:expected|expecting|want|wanted|got|actual|should|did not (?:equal|contain|throw)|was not (?:equal|greater|less|true|false)|not equal|to (?:deeply )?equal|differ|difference)\b| [!=]==? /;
const OTHER_EXCEPTION = /\w(?:Error|Exception)\b/;
const VALUE = /^[-+]? ?(?:expected|received|actual|got|but got|but was|left|right|want|have)\b[\w ]{0,16}:? +\S/i;
const VALUES_WITHIN = 6;

/** Whether the line is a failed assertion wherever it stands. */
export function asserts(text: string): boolean {
  return holdsAny(text, ASSERTION_NAMES) || showsAny(text, ASSERTIONS);
}

/** Whether the line, in a failed test's report, compares a value with the one that the test wanted. */
export function compares(text: string): boolean {
  return !OTHER_EXCEPTION.test(text) && COMPARES.test(text.toLowerCase());
}

/** The lines below an assertion that give its two values, which tell it from the next of its kind. */
export function valueLines(lines: Line[], index: number): number[] {
  const found: number[] = [];
  for (let i = index + 1; i <= index + VALUES_WITHIN && found.length < 2; i++) {
    if (VALUE.test(lines[i]?.text ?? "")) found.push(i);
  }
  return found;
}
