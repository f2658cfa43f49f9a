import { expect, test } from "bun:test";
import { read } from "../../src/reading/read.ts";

test.each([
  ["PermissionError: [Errno 13] Permission denied: 'books.db'", "denied"],
  ['npm error Missing script: "build"', "missing_target"],
  ["tool: error: unrecognized arguments: --utc", "bad_arguments"],
  ["Usage: deploy.sh ENV", "bad_arguments"],
  ["TimeoutError: fetching rates", "timeout"],
  ["Error: connect ECONNREFUSED 127.0.0.1:5432", "network"],
  ["Error: HTTP 401 from /v1/rates", "unauthorized"],
  ["Error: getaddrinfo ENOTFOUND db: host not found", "network"],
  ["Error: HTTP 404: permission denied or no such page", "not_found"],
  ["a.c:1:1: error: 'timeout' undeclared", "compile_error"],
  ["KeyError: 'forbidden'", "failed"],
  ["AssertionError: expected 'timed out' to equal 'ok'", "test_failure"],
  ["retrying: connection refused\nKeyError: 'rate'", "failed"],
] as const)("%j is of class %s", (output, wanted) => {
  expect(read(output).class).toBe(wanted);
});

test.each([
  [124, "timeout"],
  [126, "denied"],
  [127, "missing_target"],
] as const)("status %d is of class %s, whatever was printed", (exit, wanted) => {
  expect([read("", { exit }).class, read("error: no such table", { exit }).class]).toEqual([wanted, wanted]);
});

test.each([
  ["SyntaxError: '(' was never closed", { local: true, hides: true, steady: true }],
  ["a.py:1:1: F401 'os' imported but unused", { local: true, hides: false, steady: true }],
  ["a.c:1:1: fatal error: zlib.h: No such file or directory", { local: false, hides: true, steady: true }],
  ["ModuleNotFoundError: No module named 'yaml'", { local: false, hides: false, steady: true }],
  ["ZeroDivisionError: division by zero", { local: true, hides: false, steady: false }],
  ["RuntimeError: worker lost", { local: false, hides: false, steady: false }],
])("%j is %j", (output, traits) => {
  expect(read(output).causes[0]).toMatchObject(traits);
});

test("a program's own precondition is an error, though it is an assert", () => {
  const output =
    'Traceback (most recent call last):\n  File "train.py", line 1\nAssertionError: built without GPU support';
  expect([read(output).kind, read(output.replace("train", "test_train")).kind]).toEqual(["error", "assertion"]);
});
