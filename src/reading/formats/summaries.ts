import type { Sign } from "../sign.ts";

/** A runner's closing line. Of the entries that match a line, the first counts. */
export interface Summary extends Sign {
  /** `counts`: the line's own numbers tell. `built`: a pass that says nothing of tests. `none`: no test ran. */
  says: "pass" | "fail" | "none" | "built" | "counts";
  /** It counts only as the output's last line, since the tool may go on to run something. */
  last?: true;
}

export const SUMMARIES: Summary[] = [
  // pytest
  { has: "no tests ran", line: /^=* ?no tests ran in /, says: "none" },
  { has: " in ", line: /^=* ?\d+ [a-z]+(?:, \d+ [a-z ]+)* in [\d.]+(?:s| seconds)(?: \(.*\))? ?=*$/, says: "counts" },
  // unittest
  { has: "Ran 0 tests", line: /^Ran 0 tests in /, says: "none" },
  { has: "FAILED (", line: /^FAILED \((?:failures|errors|unexpected)/, says: "fail" },
  // jest, vitest
  { has: "Test Suites:", line: /^Test Suites: +\d+ failed/, says: "fail" },
  { has: "Test Files", line: /^Test Files +\d+ failed/, says: "fail" },
  { has: "Errors ", line: /^Errors {2}\d+ errors?$/, says: "fail" },
  { has: "Tests", line: /^Tests(?:: .*\d+ total| {2}\d.*\(\d+\))$/, says: "counts" },
  { has: "No test", line: /^No test(?:s| files) found, exiting/, says: "none" },
  // mocha, bun, node:test
  { has: "ing", line: /^\d+ (?:passing \(\w+\)|failing)$/, says: "counts" },
  { has: " pass", line: /^(?:\d+ pass|(?:ℹ )?pass \d+)$/, says: "counts" },
  { has: "pass ", line: /^pass \d+$/, says: "counts" },
  { has: "fail", line: /^(?:[1-9]\d* fail|(?:ℹ )?fail [1-9]\d*)$/, says: "fail" },
  { has: "cancelled", line: /^(?:ℹ )?cancelled [1-9]\d*$/, says: "fail" },
  // deno, cargo
  { has: " passed", line: /^(?:(?:ok|FAILED) \||test result: \w+\.) \d+ passed/, says: "counts" },
  { has: "error: ", line: /^error: (?:could not compile|test failed)/, says: "fail" },
  { has: "Finished ", line: /^Finished .*target\(s\) in /, says: "built", last: true },
  // go
  { has: "[no test", line: /^(?:ok|\?) +\t.*\[no test(?:s to run| files)\]$/, says: "none" },
  { has: "ok  \t", line: /^ok {2}\t\S+\t(?:[\d.]+s|\(cached\))/, says: "pass" },
  { has: "FAIL", line: /^FAIL(?:\t|$)/, says: "fail" },
  // Maven, Gradle
  { has: "Tests run: ", line: /^Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$/, says: "counts" },
  { has: "No tests to run", line: /^No tests to run\.$/, says: "none" },
  { has: "Tests are skipped", line: /^Tests are skipped\.$/, says: "none" },
  { has: "BUILD SUCCESS", line: /^BUILD SUCCESS(?:FUL in .*)?$/, says: "built" },
  { has: "BUILD FAIL", line: /^BUILD FAIL(?:URE|ED in .*)$/, says: "fail" },
  // RSpec, minitest, ExUnit
  {
    has: " failure",
    line: /^(?:\d+ doctests?, )?\d+ (?:examples?|runs?|tests?), (?:\d+ assertions, )?\d+ failures?/,
    says: "counts",
  },
  // PHPUnit
  { has: "OK (", line: /^OK \([1-9]\d* tests?, /, says: "pass" },
  { has: "S!", line: /^(?:FAILURES|ERRORS)!$/, says: "fail" },
  { has: "No tests executed", line: /^No tests executed!$/, says: "none" },
  // prove, CTest
  { has: "Result: PASS", line: /^Result: PASS$/, says: "pass" },
  { has: "Result: FAIL", line: /^Result: FAIL$/, says: "fail" },
  { has: "% tests passed", line: /^100% tests passed, 0 tests failed out of [1-9]/, says: "pass" },
  { has: "% tests passed", line: /^\d+% tests passed, [1-9]/, says: "fail" },
  { has: "No tests were found", line: /^No tests were found!/, says: "none" },
  // make, ninja, tsc
  { has: ": *** ", line: /^g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\)$)/, says: "fail" },
  { has: "ninja: build stopped", line: /^ninja: build stopped/, says: "fail" },
  { has: "Found ", line: /^Found [1-9]\d* errors?(?: in .*|\.)$/, says: "fail" },
];
