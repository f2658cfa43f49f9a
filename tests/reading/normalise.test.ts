import { expect, test } from "bun:test";
import fc from "fast-check";
import { normalise } from "../../src/reading/fingerprint/normalise.ts";
import { read } from "../../src/reading/read.ts";
import { SEEDED } from "./fixtures.ts";

const fingerprints = (lines: string[]) => new Set(lines.map((line) => read(line).causes[0]?.fp));

test.each([
  [
    [
      "bash: foo: command not found",
      "./a.sh: line 4: foo: command not found",
      "sh: 1: foo: not found",
      "zsh:1: command not found: foo",
      "fish: Unknown command: foo",
      "make: foo: No such file or directory",
      "borg: foo: command not found",
    ],
  ],
  [
    [
      "bash: line 1: ./x: Permission denied",
      "sh: 1: ./x: Permission denied",
      "zsh:1: permission denied: ./x",
      "borg: ./x: Permission denied",
    ],
  ],
  [["src/a.ts(4,15): error TS2304: Cannot find name 'x'.", "a.ts:9:1 - error TS2304: Cannot find name 'x'."]],
  [["Error: listen EADDRINUSE 127.0.0.1:44511", "Error: listen EADDRINUSE 127.0.0.1:51234"]],
  [["error: no Cargo.toml in `/home/a/shop`", "error: no Cargo.toml in `/srv/ci/17/shop-pr-3`"]],
  [["error: cannot read /var/folders/T/tmpa8fk2x_q.json", "error: cannot read /var/folders/T/tmp0b1zzq4w.json"]],
  [["error: no role in /srv/a/roles:/etc/roles:/srv/a", "error: no role in /home/b/roles:/etc/roles:/home/b"]],
  [["error: bad package `a v0.1.0 (/srv/shop)`", "error: bad package `a v0.1.0 (/home/a/shop-pr-3)`"]],
  [["/usr/bin/python3: No module named build", "/srv/a/.venv/bin/python: No module named build"]],
  [["/srv/a", "/home/ci/builds/b"].map((folder) => `error: cannot read ${folder}/a.yml: ${"and so on, ".repeat(60)}`)],
  [["error: cannot read C:\\Users\\a\\rates.csv", "error: cannot read ../data/rates.csv"]],
  [["2026-03-01 10:11:12,345 381 db ERROR lock lost", "2027-01-09 23:00:01,002 97 db ERROR lock lost"]],
  [["TypeError: <Book at 0x7f3a2c10> is shut", "TypeError: <Book at 0x55d0e8f4> is shut"]],
])("%j are one cause", (lines) => {
  expect([...fingerprints(lines)]).toEqual([expect.any(String)]);
});

test.each([
  ["ImportError: No module named yaml", "ImportError: No module named requests"],
  ["Error: HTTP 401 from /v1/rates", "Error: HTTP 503 from /v1/rates"],
  ["Error: HTTP 404 from /v1/rates", "Error: HTTP 404 from /v2/rates"],
  ["Error: connect ECONNREFUSED 127.0.0.1:5432", "Error: connect ECONNREFUSED 127.0.0.1:6379"],
  ["a.c:1:1: fatal error: openssl/ssl.h: No such file", "a.c:1:1: fatal error: mbedtls/ssl.h: No such file"],
  ["Error: Cannot find module './config'", "Error: Cannot find module 'config'"],
  ["error: requires node 18.2.0", "error: requires node 20.1.0"],
  ["error: 20240101120000_users is pending", "error: 20240101120000_books is pending"],
  ["svn: E170013: cannot update", "svn: E155004: cannot update"],
  ["ERROR 1045 (28000): refused", "ERROR 1049 (42000): refused"],
])("%j is not %j", (one, other) => {
  expect(fingerprints([one, other]).size).toBe(2);
});

const name = fc.stringMatching(/^[g-z]{3,9}$/);
const folder = fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => `/home/${names.join("/")}`);
const circumstances = fc.record({ folder, row: fc.nat(9999), ms: fc.nat(), id: fc.uuid() });
const message = (subject: string, c: { folder: string; row: number; ms: number; id: string }) =>
  `${c.folder}/a.py:${c.row}: error: no '${subject}' in ${c.folder}/rates.csv after ${c.ms} ms (request ${c.id})`;

test("folders, positions, durations and ids never count, and the subject always does", () => {
  const property = fc.property(name, circumstances, circumstances, (subject, one, other) => {
    expect(normalise(message(subject, one))).toBe(normalise(message(subject, other)));
    expect(normalise(message(subject, one))).not.toBe(normalise(message(`${subject}s`, one)));
  });
  fc.assert(property, SEEDED);
});
