import { expect, test } from "bun:test";
import { read } from "../../src/reading/read.ts";

const cause = (...lines) => read(lines.flat().join("\n")).causes[0];

test.each([
  "Success: no issues found in 14 source files",
  "Checking formatting...\nAll matched files use the house style!",
  "All checks passed!",
  "No broken requirements found.",
  "No lint warnings or errors",
  "no leaks found",
  "12 files would be left unchanged.",
  "12 files already formatted",
  "Build succeeded.\n    0 Warning(s)\n    0 Error(s)",
  "found 0 vulnerabilities",
  "Broken links: 0",
  "Everything is in order",
  "make: Nothing to be done for 'all'.",
  "The configuration is valid",
  "Report written to out/rates.json",
  "Caught expected ValueError: no such rate",
  "✅ rejects an invalid rate",
  "Error handling\n  ✓ keeps the total",
  "[main 4f2a9c1] mend the broken import\n 2 files changed, 3 insertions(+)",
])("good news is no key: %j", (output) => {
  expect(cause(output)).toBeUndefined();
});

test.each([
  "error: no issue matches 'rates'",
  "cannot publish: 0 errors, but the tag is missing",
  "All mirrors failed to answer",
])("trouble in the words of good news is one: %j", (line) => {
  expect(cause(line)?.line).toBe(line);
});

const TRAILERS = [
  "ERROR conda.cli.main_run:execute(41): `conda run pytest` failed. (See above for error)",
  "ERROR: 'pytest -q' failed",
  "npm ERR! Test failed.  See above for more details.",
  "lerna ERR! npm run test exited 1 in 'shop'",
  "py312: exit 1 (0.52 seconds) /srv/shop> pytest pid=41\n  py312: FAIL code 1 (0.6=setup[0.1]+cmd[0.5] seconds)\n  evaluation failed :( (0.7 seconds)",
  "nox > Command pytest failed with exit code 1\nnox > Session tests failed.",
  "Error: the process '/usr/bin/tally' failed with exit code 2",
  "command terminated with exit code 1",
  "exit status 1",
  "Error: Command failed with exit code 1: make rates",
  `Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nCalledProcessError: Command 'make' returned non-zero exit status 2.`,
  '/srv/A.csproj(4,5): error MSB3073: The command "tally" exited with code 1.',
  "Error: Invalid status code: 1\n    at run (/srv/a.js:2:1)",
];

test.each(TRAILERS)("a launcher's trailer is no key: %j", (trailer) => {
  expect(cause(trailer)).toBeUndefined();
  expect(cause("the rates are missing from the ledger", trailer)?.line).toBe("the rates are missing from the ledger");
});

test("a filter's summary is no key, but an error that it lets through is", () => {
  const saved = "[full output: ~/tee/17_run.log]";
  expect(cause("Pytest: No tests collected")).toBeUndefined();
  expect(cause("Tally: nothing could be counted", saved)).toBeUndefined();
  expect(cause("KeyError: 'rates'", saved)?.line).toBe("KeyError: 'rates'");
});

const CONTENT = [
  "store/open.go:41:func Open(path string) (*Store, error) {",
  'store/open.go:44:\treturn fmt.Errorf("cannot open: %w", err)',
  "docs/setup.md:12:3. If the file is missing, the step fails",
  '17:    log.error("fatal: no such rate")',
  "18-    # permission denied",
  'store/log.go:9:    prefix := name + ": error: "',
  "var err error",
  't.Fatalf("unexpected error: %v", err)',
  "error-page.tsx",
  "4f2a9c1 Mend the broken import",
  "**CRITICAL:** never skip a failed step",
  "## Invalid rates",
  "--- missing files ---",
  "===FAILED JOBS?===",
  "@@ -1,3 +1,3 @@\n a\n \n-error: no rates\n+error: no such rates",
];

test.each(CONTENT)("what another command of the line printed is no key: %j", (content) => {
  expect(cause(content)).toBeUndefined();
});

test.each([
  "(eval):cd:1: no such file or directory: shop",
  "(eval):3: === not found",
  "zsh: parse error near `}'",
  "bash: -c: line 2: unexpected EOF while looking for matching `\"'",
  "sh: 1: cd: can't cd to shop",
  "unknown flag: --names",
  'Unknown field: "rates"',
  "sleep: invalid time interval: make",
  "cat: shop: Is a directory",
  "ugrep: warning: shop/a.go: No such file or directory",
  'ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT  None of the selected packages has a "tally" script',
])("a short complaint stands out amid other output: %j", (line) => {
  expect(cause(CONTENT, line, CONTENT)).toMatchObject({ line, marked: true });
});

test.each([
  [
    "cd: shop: No such file or directory",
    [
      "(eval):cd:1: no such file or directory: shop",
      "zsh:cd:12: no such file or directory: shop",
      "cd: no such file or directory: shop",
      "/bin/bash: line 1: cd: shop: No such file or directory",
      "./a.sh: line 7: cd: shop: No such file or directory",
      "sh: 1: cd: can't cd to shop",
    ],
  ],
  [
    "parse error near '}'",
    ["(eval):4: parse error near `}'", "zsh: parse error near `}'", "zsh:1: parse error near `}'"],
  ],
  [
    "syntax error: unexpected end of file",
    ["bash: -c: line 9: ", "/bin/bash: eval: line 2: ", "-bash: "].map(
      (shell) => `${shell}syntax error: unexpected end of file`,
    ),
  ],
  [
    "ModuleNotFoundError: No module named 'rates'",
    [
      "/usr/bin/python3: No module named rates",
      "web:build: ModuleNotFoundError: No module named 'rates'",
      "INTERNALERROR> ModuleNotFoundError: No module named 'rates'",
    ],
  ],
  [
    "the rates are missing",
    [
      "web:build: Error: the rates are missing",
      "41:@shop/web:test:unit: Error: the rates are missing",
      "apps/web typecheck: Error: the rates are missing",
      ". postinstall: Error: the rates are missing",
      "Log follows:\n| Error: the rates are missing\n|\nERROR: Task (a.bb) failed with exit code '1'",
      "D:\\shop\\A.csproj : error : the rates are missing [D:\\shop\\Shop.sln]",
      "Error: UPGRADE FAILED: the rates are missing",
      "failed to run git: fatal: the rates are missing",
      "  × Could not load the shop.\n  ╰─▶ the rates are missing",
      "  x Could not load the shop.\n  `-> the rates are missing",
      "remote: error: Update failed for refs/heads/main.\nremote:\nremote: - the rates are missing\n ! [remote rejected] a -> main (hook declined)",
    ],
  ],
  [
    "cannot read rates.csv",
    ["'C:\\Program Files (x86)\\shop\\rates.csv'", "/Users/Ann Lee/shop/rates.csv", "app/(shop)/[slug]/rates.csv"].map(
      (path) => `error: cannot read ${path}`,
    ),
  ],
])("the key is %j, whatever stands before it", (key, outputs) => {
  const bare = (normal) => normal?.replaceAll("'", "");
  expect(outputs.map((output) => bare(cause(output)?.normal))).toEqual(outputs.map(() => bare(key)));
});

test("what a server says as it declines a push is the reason, in any words", () => {
  const push = [
    "remote: Resolving deltas: 100% (2/2), done.",
    "remote: Commits here carry a ticket.",
    "To host:shop.git",
  ];
  const end = [
    " ! [remote rejected] main -> main (pre-receive hook declined)",
    "error: failed to push some refs to 'host'",
  ];
  expect(cause(push, end)?.line).toBe("Commits here carry a ticket.");
  expect(cause(end)?.line).toContain("[remote rejected]");
});

test.each([
  ["(eval):cd:1: no such file or directory: shop", "not_found"],
  ["zsh:1: read-only variable: status", "bad_arguments"],
  ['Unknown field: "rates"', "bad_arguments"],
  ["head: illegal line count -- x", "bad_arguments"],
  ['sed: 1: "a.ts": extra characters at the end of d command', "bad_arguments"],
  ['No projects matched the filters in "/srv/shop"', "missing_target"],
])("%j is of the class %s, and has one key alone and amid other output", (line, name) => {
  expect(cause(line).class).toBe(name);
  expect(cause("12 rates", line, "done").fp).toBe(cause(line).fp);
});

test("a package that build constraints exclude is known by its last name", () => {
  const excluded = (name, folder) => cause(`package ${name}: build constraints exclude all Go files in ${folder}`).fp;
  expect(excluded("a.test/shop/e2e", "/srv/shop/e2e")).toBe(excluded("b.test/ann/shop/e2e", "e2e"));
  expect(excluded("a.test/shop/e2e", "/srv/shop/e2e")).not.toBe(excluded("a.test/shop/win", "/srv/shop/win"));
});

test("a bare reason keeps the subject that its wrapper names", () => {
  const spawn = (name) =>
    cause(`error: Failed to spawn: \`${name}\``, "  Caused by: No such file or directory (os error 2)");
  expect(spawn("tally").fp).not.toBe(spawn("ledger").fp);
});

test("a line with a cross leads the echoed input above it", () => {
  expect(cause("» title: mend the error page", "✖ title may not be empty").line).toContain("empty");
});

const keysOf = (line) => new Set(["3.8", "3.10"].map((version) => cause(line.replaceAll("#", version)).fp)).size;

test.each([
  "error: shop.test/rates@v#.1: is replaced in go.mod, but not in the vendor folder",
  "error: failed to compile `rates v#.0`",
  "error: rates-#.2.jar is corrupt",
  "error: rates@# has no lock entry",
  "error: Cannot find module 'tally' from rates@#.0",
  "go: go.mod requires go >= 4.1 (running go #.2)",
  'error: Expected version ">=18". Got "#.0"',
  "error: Your Ruby version is #.2, but your Gemfile specified 4.0.1",
])("a version that was only at hand does not count: %s", (line) => {
  expect(keysOf(line)).toBe(1);
});

test.each([
  "bash: python#: command not found",
  "error: python #.1 is not installed",
  "error: No matching version found for rates@#.1",
  "error: No matching distribution found for rates==#",
  "error: unknown revision v#.0",
  "error: rates requires rustc # or newer",
  "error: go.mod requires go >= #",
  "error: manifest for rates:#.1 not found",
  "tally: librates.so.#: cannot open shared object file",
])("a version that is the subject counts: %s", (line) => {
  expect(keysOf(line)).toBe(2);
});

test("a refused connection that names its server is the same error, whatever wraps it", () => {
  const refused = 'OperationalError: connection to server at "127.0.0.1", port 5432 failed: Connection refused';
  const traceback = (line) => ["Traceback (most recent call last):", '  File "db.py", line 1, in <module>', line];
  const link = "The above exception was the direct cause of the following exception:";
  const root = traceback(`psycopg2.${refused}`);
  expect(cause(root, "", link, "", traceback(`django.db.utils.${refused}`)).fp).toBe(cause(root).fp);
});
