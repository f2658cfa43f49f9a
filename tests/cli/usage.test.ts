import { expect, test } from "bun:test";
import { version } from "../../package.json";
import { COMMANDS } from "../../src/cli/table.ts";
import { ERROR, Repository, World } from "../world.ts";

const world = new World();

test("the overview lists every command, and each has help with an example", () => {
  const overview = world.ok("borg --help");
  for (const { name } of COMMANDS) {
    expect(overview).toContain(`\n  ${name} `);
    expect(world.ok(`borg ${name} --help`)).toMatch(new RegExp(`Examples\\n[^]*borg ${name}`));
  }
  expect(world.ok("borg --version")).toBe(`borg ${version}\n`);
});

test.each([
  ["borg lsit", "did you mean `borg list`?"],
  ["borg pytest -k 'a b'", "`borg run -- pytest -k 'a b'`"],
  ["borg --nope", "unknown flag --nope"],
  ["borg run", "run needs a command"],
  ["borg run --loud make", "run has no flag --loud"],
  ["borg run -c make test", "-c takes one string"],
  ["borg list --jsno", "did you mean --json?"],
  ["borg show", "show needs an argument"],
  ["borg show a b", 'unexpected argument "b"'],
  ["borg forget", "give IDs or --all"],
  ["borg outcome last great", "one of applied, failed, ignored"],
  ["borg fingerprint --exit", "--exit needs a value"],
  ["borg fingerprint --exit 300", "from 0 to 255"],
])("%s is misuse", (line, cause) =>
  expect(world.sh(line)).toMatchObject({ status: 2, out: "", err: expect.stringContaining(cause) }),
);

test("a file that cannot be read is named", () => {
  expect(world.sh("borg fingerprint gone.log")).toMatchObject({
    status: 1,
    err: "borg: cannot read gone.log: no such file or directory\n",
  });
});

test("fingerprint explains itself, and touches no store", () => {
  const fresh = new World();
  expect(fresh.ok("borg fingerprint", "/srv/shop/a.c:12:3: error: 'rate' undeclared")).toMatch(
    /^Line +.*a\.c:12:3.*\nRule +\S.*\nNormal form +'rate' undeclared\nFingerprint [0-9a-f]{16}\nKind +error\nClass +compile_error\n/,
  );
  expect(fresh.json("borg fingerprint --json --exit 124")).toEqual({
    fp: null,
    error_line: null,
    kind: "silent",
    class: "timeout",
    others: [],
  });
  expect(fresh.exists("../store")).toBe(false);
});

test("under another name, hints and help use it", () => {
  const repo = new Repository();
  repo.teach();
  repo.ok("ln -s borg ../bin/scar");
  expect(repo.fails("scar run -- scar run -- ./job.sh")).toBe(
    `↳ scar scar: "${ERROR}" was hit before; it passed after editing state.`,
  );
  expect(repo.ok("scar --help; scar show --help; scar list zz")).not.toMatch(/borg /);
});
