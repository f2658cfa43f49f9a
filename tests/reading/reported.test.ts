import { expect, test } from "bun:test";
import { readerOf } from "../../src/app/reader.ts";
import { read } from "../../src/reading/read.ts";

const cause = (...lines) => read(lines.flat().join("\n")).causes[0];
const stamped = (lines) => lines.map((line) => `2025-03-04T10:11:12.1234567Z ${line}`);

test.each([
  [
    "a headline above it",
    "rates.h not found",
    ["Shop::BuildError: Failed to build the extension.", "rates.h not found"],
  ],
  [
    "a wrapper below it",
    "Permission denied (publickey)",
    ["Permission denied (publickey).", "fatal: clone of 'a' into 'b' failed"],
  ],
  [
    "a wrapper's status",
    "predates",
    ["The schema predates this release and was left as it is.", "error migrating: exit status 3"],
  ],
  ["a bare place", "Can't resolve 'rates'", ["./src/page.js:4:0", "Module not found: Can't resolve 'rates'"]],
  [
    "a trailer that announces it",
    'import "rates"',
    [
      "error during build:",
      '[shop]: failed to resolve import "rates".',
      "This is most likely unintended.",
      "    at warn (/a/b.js:1:1)",
    ],
  ],
  [
    "the end of its wrapped sentence",
    "The rates on this machine",
    [
      "The rates on this machine come from another release of the shop than the",
      "one that is checked out, so please load them again.",
    ],
  ],
  [
    "a task's wrapper",
    "SDK location",
    [
      "* What went wrong:",
      "Could not load the project.",
      "> SDK location not found.",
      "",
      "* Try:",
      "> Run with --info",
    ],
  ],
  [
    "the users of a package",
    "from rates@1.0.0",
    [
      "npm error ERESOLVE could not resolve",
      'npm error   peer ui@">=1" from other@2.0.0',
      "npm error Could not resolve dependency:",
      'npm error peer ui@"^1" from rates@1.0.0',
    ],
  ],
  ["a title", "Provider rates", ["│ Error: Incompatible provider version", "│", "│ Provider rates has no package."]],
  ["a summary of advisories", "rates has XSS", ["│ high │ rates has XSS │", "1 vulnerabilities found"]],
  [
    "the tally of a test that was never built",
    "find executable",
    [
      "Unable to find executable: /home/a/unit",
      "1/1 Test #1: unit ....***Not Run   0.00 sec",
      "0% tests passed, 1 tests failed out of 1",
    ],
  ],
  [
    "another stage",
    "502",
    [
      "#7 0.1 fetch: server returned error: 502",
      "#8 0.2 Error: cannot read the cache, going on",
      '#7 ERROR: process "fetch" did not complete successfully: exit code: 1',
    ],
  ],
  [
    "a package that passed",
    "connection refused",
    [
      "=== RUN   TestA",
      "    a_test.go:3: dial tcp db:5432: connection refused",
      "--- FAIL: TestA (0.00s)",
      "FAIL\tshop/a\t0.1s",
      "=== RUN   TestB",
      "panic: expected by the test",
      "--- PASS: TestB (0.00s)",
      "ok  \tshop/b\t0.1s",
    ],
  ],
  [
    "the other steps of a job, and the echoed script",
    "cannot load",
    stamped([
      "##[group]Run setup",
      "##[endgroup]",
      "TypeError: harmless",
      '##[group]Run check || echo "Error: check broke"',
      "##[endgroup]",
      "cannot load the rates",
      "##[error]Process completed with exit code 1.",
      "##[group]Run upload",
      "##[endgroup]",
      "Error: nothing to upload",
    ]),
  ],
])("the cause wins over %s", (_, words, lines) =>
  expect(cause(lines)).toMatchObject({ kind: "error", line: expect.stringContaining(words) }),
);

test.each([
  ["a spinner", "Error: no rates table", "⠼  Building the shop...Error: no rates table"],
  ["spelled escapes", "Error: no rates table", "^[[31mError: no rates table^[[0m"],
  ["a stage's recap", "Error: no rates table", " > [2/3] RUN load:\n0.423 Error: no rates table"],
  ["a log's fields", "Error: no rates table", 'time="2025-03-04T10:11:12Z" level=error msg="no rates table" span=7'],
  ["units", "Error: cannot allocate 20.00 MiB", "Error: cannot allocate 1.5 GiB"],
  ["a random key", "Error: no order ord_Zk81LxPa0TwQm4", "Error: no order ord_b2nVd95EcsR7hY"],
  ["a lock's holder", "Error: lock is held by process 17 (cron)", "Error: lock is held by process 2210 (shop)"],
  ["quotes", "Error: cannot reach `db`:`5432`", "Error: cannot reach 'db:5432'"],
  ["advice", "Error: cannot load rates.csv", "Error: cannot load rates.csv. Please run the seed script first."],
  [
    "who asked",
    "start: dial tcp db:5432: connection refused",
    "migrate: open store: dial tcp db:5432: connection refused",
  ],
])("%s: no other cause", (_, one, other) => expect(cause(other).fp).toBe(cause(one).fp));

test.each([
  ["Error: no order utf8StringToBase64", "Error: no order base64StringToUtf8"],
  ["Error: a setting is missing. Set RATES_URL.", "Error: a setting is missing. Set TAXES_URL."],
  ["Error: cannot load 'a'. Permission denied", "Error: cannot load 'a'. No such file"],
  ["start: dial tcp db:5432: connection refused", "start: dial tcp db:6379: connection refused"],
])("%j is not %j", (one, other) => expect(cause(other).fp).not.toBe(cause(one).fp));

test("a headline with no reason near it is still the cause", () =>
  expect(cause("ERROR: Failed to build the rates extension").line).toContain("rates extension"));

test("a stored protocol gets the shape that its command has today", () => {
  const stored = { kind: "protocol", shape: "npm", failed_cmd: "source .env && CI=1 pnpm -w test" };
  expect(readerOf({ errors: [], noise: [] }).rekey(stored).shape).toBe("npm test");
});
