import type { Line } from "./lines.ts";

const ASSERTS =
  /Assertion\w*(?:Error|Exception)|ComparisonFailure|Expectation\w*(?:Error|Exception)|::Assertion|^(?:E +)?assert[ (]|(?:^|[^c] )[Aa]ssertion\b.*\bfailed|[Aa]ssertion failure|[Ff]ailed assert|XCTAssert|^operator: \w+$|Assert\.\w+\(\) Failure|^(?:\w*[Ee]rror: )?expect\(/;
const COMPARES =
  /\b(?:expected|expecting|want|wanted|got|actual|should|did not (?:equal|contain|throw)|was not (?:equal|greater|less|true|false)|not equal|to (?:deeply )?equal|differ|difference)\b| [!=]==? /i;
const OTHER_EXCEPTION = /\w(?:Error|Exception)\b/;
const VALUE = /^[-+]? ?(?:expected|received|actual|got|but got|but was|left|right|want|have)\b[\w ]{0,16}:? +\S/i;
const VALUES_WITHIN = 6;

/** Whether the line is a failed assertion wherever it stands. */
export function asserts(text: string): boolean {
  return (text.includes("ssert") || text.includes("xpect") || text.includes("Comparison")) && ASSERTS.test(text);
}

/** Whether the line, in a failed test's report, compares a value with the one that the test wanted. */
export function compares(text: string): boolean {
  return COMPARES.test(text) && !OTHER_EXCEPTION.test(text);
}

/** The lines below an assertion that give its two values, which tell it from the next of its kind. */
export function valueLines(lines: Line[], index: number): number[] {
  const found: number[] = [];
  for (let i = index + 1; i <= index + VALUES_WITHIN && found.length < 2; i++) {
    if (VALUE.test(lines[i]?.text ?? "")) found.push(i);
  }
  return found;
}
