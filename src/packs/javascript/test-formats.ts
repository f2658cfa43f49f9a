import { type Format, firstGroup, nextLine } from "../format.ts";

const nodeTest: Format = {
  name: "node:test",
  causes: [
    {
      has: "error: '",
      line: /^error: '(?!test failed'|\d+ subtests? failed')(.+)'$/,
      next: /^name: '(\w+)'$/,
      within: 3,
      say: named,
    },
    { has: 'error: "', line: /^error: "(.+)"$/, next: /^name: '(\w+)'$/, within: 3, say: named },
    { has: "error: '", line: /^error: '(.+)'$/, next: /^code: '/, within: 1, say: firstGroup },
    { has: 'error: "', line: /^error: "(.+)"$/, next: /^code: '/, within: 1, say: firstGroup },
    { has: "error: |-", line: /^error: \|-$/, next: /./, say: nextLine },
  ],
};

/** TAP gives an exception's message and its name on separate lines. */
function named(line: RegExpExecArray, next: RegExpExecArray | undefined): string {
  return `${next?.[1]}: ${line[1]}`;
}

const jest: Format = {
  name: "jest",
  causes: [
    {
      has: "No test",
      line: /^No test(?:s| files) found(?:, exiting with code 1|$)/,
      is: "error",
      weight: 76,
      keep: true,
    },
  ],
  failedTests: [
    { has: "● Test suite failed", line: /^● Test suite failed to run/, message: "error" },
    { has: "● ", line: /^● (?!Console$|Validation|Deprecation)(.+)/, message: "error" },
  ],
  ignored: [
    { has: "console.", line: /^console\.(?:log|error|warn|info|debug)\b(?!\()/ },
    { has: "● Console", line: /^● Console$/ },
  ],
};

const vitest: Format = {
  name: "vitest",
  failedTests: [{ has: "FAIL  ", line: /^FAIL {2}(.+ > .+)/ }],
  ignored: [
    { has: "stderr | ", line: /^stderr \| /, until: /^$/ },
    { has: "stdout | ", line: /^stdout \| /, until: /^$/ },
    // The list of tests repeats each message without its exception's name.
    { has: "→ ", line: /^→ / },
  ],
};

const bunTest: Format = {
  name: "bun test",
  failedTests: [{ has: "(fail) ", line: /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/ }],
};

export const TEST_FORMATS: Format[] = [nodeTest, jest, vitest, bunTest];
