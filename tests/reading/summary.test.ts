import { expect, test } from "bun:test";
import { ranNoTests, summaryOutcome } from "../../src/reading/structure/summary.ts";
import { recorded } from "./fixtures.ts";

const failures = Object.fromEntries(recorded("failures"));

test.each(recorded("summaries"))("%s", (name, output) => {
  expect([summaryOutcome(output), ranNoTests(output)]).toEqual(
    name.endsWith("-pass") ? ["pass", false] : [undefined, true],
  );
});

test.each([
  "pytest-chain",
  "unittest-import",
  "jest-thrown",
  "vitest-import",
  "mocha-error",
  "node-test",
  "bun-test-error",
  "deno-assertion",
  "cargo-test-panic",
  "cargo-mismatch",
  "go-test-error",
  "maven-no-pom",
  "rspec-error",
  "minitest-error",
  "phpunit-error",
  "perl-test",
  "ctest",
  "python-chain.make",
])("%s says that it failed", (name) =>
  expect([summaryOutcome(failures[name] ?? ""), ranNoTests(failures[name] ?? "")]).toEqual(["fail", false]),
);

test("no recorded failure reads as a pass", () => {
  expect(Object.keys(failures).filter((name) => summaryOutcome(failures[name] ?? "") === "pass")).toEqual([]);
});

test.each([
  ["no summary", "all good\n"],
  ["an error after the summary", "3 passed in 0.1s\nERROR: coverage is below 80%\n"],
  ["a run that was cut off", "test result: ok. 1 passed; 0 failed; 0 ignored\n\nrunning 4 tests\n"],
  ["a build that went on to run", "Finished `dev` profile target(s) in 0.1s\nRunning `target/debug/a`\n"],
  ["a build with no tests", "[INFO] No tests to run.\n[INFO] BUILD SUCCESS\n"],
])("%s is no verdict", (_, output) => {
  expect(summaryOutcome(output)).toBeUndefined();
});
