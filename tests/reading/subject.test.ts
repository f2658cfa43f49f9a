import { expect, test } from "bun:test";
import { read } from "../../src/reading/read.ts";

/** Outputs whose loudest line leaves the subject, NAME, to another. */
const SPREAD = {
  "a heading with only a place": "ERROR in ./src/a.js 1:0-17\nModule not found: NAME",
  "a title with its particulars below": "error: dependency is unsatisfiable\n  NAME wants a newer runtime",
  "a reason on a line of its own": "error: Failed to build `shop`\n  cause: NAME is absent",
  "a list below an empty heading": "CheckError: the check identified some issues:\n\nERRORS:\nNAME: too wide",
  "an object's message": 'request sent\n{\n  "message": "NAME must be set",\n  "status": 7\n}',
  "a message above a trace": "NAME went astray\n    at open (a.js:1:2)\n    at main (a.js:9:2)",
  "a complaint above a hint": "These paths belong to another project:\nNAME\nhint: Use -f to add them.",
  "a warning that is fatal":
    "a.js\n  1:7  warning  'NAME' is unused  no-unused-vars\n\nESLint found too many warnings.",
  elm: "-- NAMING ERROR ---------- src/Main.elm\n\nI cannot find a `NAME` variable:\n\n5|     x\n       ^",
  scalac:
    "-- [E006] Not Found Error: a.scala:1:14 ---\n1 |def m = x\n  |        ^\n  |        Not found: NAME\n1 error found",
  clojure: "Syntax error compiling at (a.clj:1:1).\nUnable to resolve symbol: NAME in this context",
  composer:
    "Your requirements could not be resolved to an installable set of packages.\n\n  Problem 1\n    - Root composer.json requires acme/NAME",
};

test.each(Object.entries(SPREAD))("%s keeps its subject", (_, output) => {
  const [one, other] = ["ledger", "invoice"].map((name) => read(output.replace("NAME", name)).causes[0]);
  expect([one?.kind, one?.normal]).toEqual(["error", expect.stringContaining("ledger")]);
  expect(one?.fp).not.toBe(other?.fp);
});

test("npm's manual below a usage error is not read", () => {
  const said = ["code EUSAGE", "", "The command can only install with a lockfile.", "", "Usage:", "npm ci", ""];
  const manual = ["Fails when a peer is not found.", "", 'Run "npm help ci" for more info'];
  const output = [...said, ...manual].map((line) => `npm error ${line}`).join("\n");
  expect(read(output).causes.map(({ line }) => line)).toEqual(["The command can only install with a lockfile."]);
});

test("each missing program is an error of its own", () => {
  const fps = ["python", "make", "node"].map(
    (program) => read(`bash: line 1: ${program}: command not found`).causes[0].fp,
  );
  expect(new Set(fps).size).toBe(3);
});

test.each([
  "Checking formatting...\n[warn] NAME.js\n[warn] Code style issues found in the above file. Run Prettier with --write to fix.\n",
  "would reformat /srv/NAME.py\n\nOh no!\n1 file would be reformatted.\n",
  "These files are not formatted:\n  src/NAME.go\n",
])("a format check is one error, whichever files it lists: %j", (output) => {
  const [one, other] = ["rates", "taxes"].map((name) => read(output.replace("NAME", name)).causes[0].fp);
  expect(one).toBe(other);
});
