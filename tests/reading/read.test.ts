import { describe, expect, test } from "bun:test";
import { read, rereadCause, stillPrinted } from "../../src/reading/read.ts";
import { recorded, TRACEBACK } from "./fixtures.ts";

const failures = Object.fromEntries(recorded("failures"));
const fixture = (name: string) => read(failures[name] ?? "");
const linesIn = (output: string) => read(output).causes.map(({ line }) => line);

describe("several errors", () => {
  test("a compiler's first error leads and its second is recalled on too", () => {
    expect(fixture("gcc-two-errors").causes.map(({ normal }) => normal)).toEqual([
      "'brand_new' undeclared",
      "'ledger_total' undeclared",
    ]);
  });

  test.each([
    "pytest-error-and-assertion",
    "jest-thrown",
    "node-test",
    "cargo-test-panic",
    "rspec-error",
    "phpunit-error",
  ])("%s puts the error before the assertion", (name) =>
    expect(fixture(name).causes.map(({ kind }) => kind)).toEqual(["error", "assertion"]),
  );

  test.each([
    "python-chain",
    "pytest-chain",
    "java-chain",
    "node-cause",
    "ruby-cause",
    "ld-library",
    "tar-missing",
    "cargo-mismatch.make",
  ])("%s has no wrapper or trailer among its causes", (name) => expect(fixture(name).causes).toHaveLength(1));

  test("an exception that was raised while handling another is a wrapper", () => {
    const link = "\nDuring handling of the above exception, another exception occurred:\n\n";
    expect(linesIn(TRACEBACK + link + TRACEBACK.replace("naive datetime", "no clock"))).toEqual([
      "ValueError: naive datetime",
    ]);
  });

  test("a child's exit status is never the cause, though a traceback ends in it", () => {
    const status = "subprocess.CalledProcessError: Command 'cp a b' returned non-zero exit status 1.";
    const parent = TRACEBACK.replace("ValueError: naive datetime", status);
    expect([linesIn(parent), linesIn(`cp: cannot stat 'a'\n${parent}`)]).toEqual([[], ["cp: cannot stat 'a'"]]);
  });

  test("there are at most five, each once", () => {
    const output = [..."aabcdefg"].map((name, i) => `x.c:${i}:1: error: '${name}1' undeclared`).join("\n");
    expect(read(output).causes.map(({ normal }) => normal[1])).toEqual([..."abcde"]);
  });
});

describe("what is never a cause", () => {
  test.each([
    "make: *** [Makefile:3: all] Error 1",
    "exit status 1",
    "error Command failed with exit code 1.",
    "a.c:3:1: warning: cannot inline 'f'",
    "tests/test_a.py::test_error_page PASSED",
    '↳ borg scar: "ValueError: naive datetime" was hit before; it passed after editing a.',
    "@@ -1 +1 @@\n-error: one\n+error: two",
    "",
  ])("%j is silent", (output) => {
    expect(read(output)).toMatchObject({ kind: "silent", class: "nonzero", causes: [] });
  });
});

describe("long output", () => {
  const steps = "step 42 t=0.42\n".repeat(5000);

  test("a cause far from the end is found", () => {
    expect(linesIn(steps + TRACEBACK + steps)).toEqual(["ValueError: naive datetime"]);
  });

  test("the last words outweigh an error that the run survived long before", () => {
    expect(linesIn(`ERROR: cache is cold\n${steps}cannot open books.db\n`)[0]).toBe("cannot open books.db");
  });

  test.each(["a", "a/", " ", "Error: ", "\x1b[", "1.", '"'])("a megabyte line of %j hides nothing", (unit) => {
    expect(linesIn(`${unit.repeat(1e6 / unit.length)}\n${TRACEBACK}`)[0]).toBe("ValueError: naive datetime");
  });
});

describe("files and tests", () => {
  test("the innermost frame comes first", () => {
    expect(fixture("python-chain").files.slice(0, 2)).toEqual(["/srv/ledger/clock.py", "/srv/ledger/app.py"]);
  });

  test.each([
    ["eslint", "/srv/ledger/a.js"],
    ["cargo-mismatch", "src/main.rs"],
    ["java-chain", "A.java"],
    ["pytest-error-and-assertion", "tests/test_ledger.py"],
    ["git-pathspec", null],
  ])("the error of %s is in %p", (name, file) => expect(fixture(name).causes[0]?.file).toBe(file));

  test.each([
    ["pytest-error-and-assertion", ["tests/test_ledger.py::test_balance", "tests/test_ledger.py::test_total"]],
    ["jest-thrown", ["posts", "sums"]],
    ["cargo-test-panic", ["adds", "opens"]],
    ["go-test-error", ["TestOpen"]],
  ])("%s names its failed tests", (name, tests) => expect(fixture(name).failedTests.sort()).toEqual(tests));
});

describe("a user's patterns", () => {
  const output = "ERROR: metrics are off\nbooks drifted by 3 cents\ndone\n";

  test("make a line the cause", () => {
    expect(read(output, { patterns: { errors: [/drifted/g], noise: [] } }).causes[0]?.line).toBe(
      "books drifted by 3 cents",
    );
  });

  test("rule a line out", () => {
    expect(read(output, { patterns: { errors: [], noise: [/metrics/] } }).kind).toBe("silent");
  });
});

describe("secrets", () => {
  const masking = (secret: string) => ({ mask: (line: string) => line.replaceAll(secret, "***") });

  test("are in no part of a finding, and do not change the fingerprint", () => {
    const [one, other] = ["hunter2", "swordfish"].map((secret) =>
      read(
        `${TRACEBACK.replace("app", secret).replace("naive datetime", `bad key ${secret}`)}FAILED a.py::test[${secret}]`,
        masking(secret),
      ),
    );
    expect(JSON.stringify(one)).not.toContain("hunter2");
    expect(one?.causes[0]?.line).toBe("ValueError: bad key ***");
    expect(one).toEqual(other);
  });

  test("are masked before a long line is cut", () => {
    const secret = "k".repeat(900);
    expect(read(`error: key ${secret} was refused`, masking(secret)).causes[0]).toMatchObject({
      line: "error: key *** was refused",
      evidence: ["error: key *** was refused"],
    });
  });
});

describe("rereadCause", () => {
  test("picks the evidence's cause that matches the stored line", () => {
    const evidence = ["a.c:1:1: error: 'x' undeclared", "a.c:2:1: error: 'y' undeclared"];
    expect(rereadCause(evidence, "a.c:9:9: error: 'y' undeclared")).toMatchObject({
      normal: "'y' undeclared",
      local: true,
    });
  });

  test("gives a stored line that an older reader cut short its whole cause", () => {
    const evidence = ["A.java:4: error: cannot find symbol", "  symbol:   class Journal"];
    expect(rereadCause(evidence, evidence[0] ?? "").normal).toBe("cannot find symbol class Journal");
  });

  test("falls back to the line itself", () => {
    expect(rereadCause([], "all done")).toMatchObject({ line: "all done", kind: "error" });
  });
});

describe("stillPrinted", () => {
  const noise = (ms: number) => `ERROR: exporter timed out after ${ms} ms\n`;
  const { causes } = read(`${noise(30)}cannot load rates\n`);

  test("names the cause that the passing run printed too, however long that run is", () => {
    const printed = stillPrinted(causes, `${noise(41)}${"ok\n".repeat(5000)}`);
    expect(causes.map(({ fp }) => printed.has(fp))).toEqual([true, false]);
  });

  test("is not fooled by a line with another subject", () => {
    expect(stillPrinted(causes, "cannot load rates2\n").size).toBe(0);
  });
});
