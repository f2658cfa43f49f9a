import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { simpleJob } from "../../src/command/simple.ts";
import { rewritesBetween } from "../../src/learning/episodes/retry.ts";
import { rewritten } from "../../src/learning/fix/rewrite.ts";
import { JOB, Repository } from "../world.ts";
import { Reporter } from "./reporter.ts";

const missing = (program) => `bash: line 1: ${program}: command not found`;
const NO_CHECK = 'ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT  None of the selected packages has a "check" script';
const OTHER = "KeyError: 'SETTINGS'";

/** What a second session is advised for `today`, after `failed` was followed by `later`. */
function advised(error, failed, later, today, todaysError = error) {
  const agent = new Reporter();
  agent.fails(failed, error);
  agent.passes(later);
  return agent.anew().fails(today, todaysError);
}

test.each([
  [missing("python"), "python a.py -x", "python3 a.py -x", "python b.py", "python3 b.py"],
  [missing("gtimeout"), "gtimeout 60 ./job.sh --all", "./job.sh --all", "gtimeout 5 make -j2", "make -j2"],
  [missing("timeout"), "timeout 60 pytest a.py", "pytest a.py", "timeout 9m go test", "go test"],
  [missing("ruff"), "ruff check a.py", "uv run ruff check a.py", "ruff format .", "uv run ruff format ."],
  [missing("yarn"), "yarn test", "npm test", "yarn install", "npm install"],
  [
    missing("docker-compose"),
    "docker-compose up",
    "docker compose up",
    "docker-compose down -v",
    "docker compose down -v",
  ],
  ["unknown flag: --stat", "shop diff 7 --stat", "shop diff 9 --names", "shop diff 8 --stat", "shop diff 8 --names"],
  ["unknown flag: --all", "shop lint --all --on=a", "shop lint --on=b", "shop lint --all --on=c", "shop lint --on=c"],
  [missing("grep"), "grep -r tax", '/usr/bin/grep -r "rate" -l', "grep -c vat", "/usr/bin/grep -c vat"],
  [NO_CHECK, "pnpm --filter www check", "npx biome check www", "pnpm --filter api check", "npx biome check"],
  [
    'FATAL: role "ann" does not exist',
    "psql -h 127.0.0.1 -p 5433 shop",
    "psql -h 127.0.0.1 -p 5433 -U shop shop",
    "psql -h 127.0.0.1 -p 5433 shop -l",
    "psql -h 127.0.0.1 -p 5433 -U shop shop -l",
  ],
  ["vat.c: undefined reference to `pow'", "gcc vat.c", "gcc vat.c -lm", "gcc -O2 vat.c", "gcc -O2 vat.c -lm"],
  ['npm error Missing script: "biuld"', "npm run biuld", "npm run build", "npm run biuld -- -w", "npm run build -- -w"],
  [OTHER, "pytest tests/a.py", "./runtests.sh tests/a.py", "pytest tests -x", "./runtests.sh tests -x"],
  [OTHER, "pytest tests/a.py", "nix develop -c pytest tests/a.py", "pytest b.py", "nix develop -c pytest b.py"],
  [OTHER, "pytest a.py", "envrun -e .env -- pytest a.py", "pytest b.py", "envrun -e .env -- pytest b.py"],
  ["a.go:1:1: undefined: helper", "go build ./e2e/...", "go vet ./e2e/...", "go build ./api", "go vet ./api"],
  ["error: unrecognized subcommand 'bun'", "rtk bun run test", "bun run test", "rtk bun run lint", "bun run lint"],
  ["unknown flag: --stat", "shop diff 7 --stat", "shop diff --names 7", "shop diff 8 --stat", "shop diff 8 --names"],
  [
    'Unknown field: "sold"',
    "shop get --json id,sold",
    "shop get --json id",
    "shop get --json sold,at",
    "shop get --json at",
  ],
  [
    "Error: no such column: title",
    'sqlite3 a.db "select id, title from books"',
    'sqlite3 a.db "select id, short_title from books"',
    'sqlite3 b.db "select title from books"',
    'sqlite3 b.db "select short_title from books"',
  ],
  [
    "No projects matched the filters",
    "pnpm --filter shop-www build",
    "pnpm --filter @shop/www build",
    "pnpm --filter shop-www test",
    "pnpm --filter @shop/www test",
  ],
])("%s: `%s`, then `%s`", (error, failed, later, today, expected) =>
  expect(advised(error, failed, later, today)).toStartWith(`\`${expected}\` worked instead`),
);

test.each([
  [OTHER, "pytest tests/a.py", "./runtests.sh tests/b.py"],
  [OTHER, "pytest tests/a.py", "ruff check tests/a.py"],
  [OTHER, "pytest tests/a.py", "cp tests/a.py /tmp"],
  [OTHER, "go test ./api", "go build ./api"],
  [OTHER, "go build ./...", "go vet ./..."],
  [OTHER, "python3 a.py data.csv", "python3 b.py data.csv"],
  [missing("pytest"), "pytest", "pip install pytest"],
  [missing("pytest"), "pytest", "which pytest"],
  [missing("gtimeout"), "gtimeout 60 npm test", "mkdir -p out"],
  ['npm error Missing script: "biuld"', "npm run biuld", "npm run docs"],
  ["unknown flag: --stat", "gh pr diff 7 --stat", "gh pr comment 7 --body fine"],
  [NO_CHECK, "pnpm --filter www check", "pnpm --filter api check"],
  ["fatal: tag 'v1' already exists", "git tag v1", "git tag -d v1"],
  ["error: the base branch policy prohibits the merge", "gh pr merge 7", "gh pr merge 7 --admin"],
  [OTHER, "bin/test a.py", "bin/test a.py -k euro"],
  ["Error: Cannot find module 'tax'", "git commit -m 'Add rates'", "git commit -m 'Add the rates'"],
  ["cat: a.txt: No such file or directory", "cat a.txt", "cat b.txt"],
])("merely coming next is no retry: %s: `%s`, then `%s`", (error, failed, later) =>
  expect(advised(error, failed, later, failed)).toBe(""),
);

test("a word with no likeness to the one at fault takes its place after two episodes", () => {
  const agent = new Reporter();
  const hints = [1, 2, 3].map(() => {
    const hint = agent.anew().fails("npm run spec -- -w", 'npm error Missing script: "spec"');
    agent.passes("npm run test -- -w");
    return hint;
  });
  expect(hints).toEqual(["", "", "`npm run test -- -w` worked instead."]);
});

test("one that does other work never does", () => {
  const agent = new Reporter();
  for (const _ of [1, 2, 3]) {
    expect(agent.anew().fails("npm run lint -- -w", 'npm error Missing script: "lint"')).toBe("");
    agent.passes("npm run build -- -w");
  }
});

test("nor does one that only comes after other work", () => {
  const agent = new Reporter();
  for (const _ of [1, 2, 3]) {
    expect(agent.anew().fails("npm run spec -- -w", 'npm error Missing script: "spec"')).toBe("");
    agent.passes("make");
    agent.passes("npm run test -- -w");
  }
});

test("a missing program's replacement is a lead in another repository, whatever it was given", () => {
  const agent = new Reporter();
  agent.fails("timeout 60 ./tools/gen.sh a.txt", missing("timeout"));
  agent.passes("./tools/gen.sh a.txt");
  agent.repo.ok("git init -q ../other");
  agent.dir = "../other";
  expect(agent.anew().fails("timeout 5 make -j2", missing("timeout"))).toContain("`make -j2` worked instead");
});

test("a command that cannot start either is no cure", () => {
  const agent = new Reporter();
  agent.fails("python -m pytest a.py", missing("python"));
  agent.fails("python3 -m pytest a.py", "/usr/bin/python3: No module named pytest");
  agent.passes("uv run pytest a.py");
  expect(agent.anew().fails("python -m pytest b.py", missing("python"))).toBe("`uv run pytest b.py` worked instead.");
});

describe("inside a line that ends with status 0", () => {
  test.each([
    ["a look", (word) => `echo rates; grep -rn rate ${word} . | head`],
    ["a filter", (word) => `git ls-files | grep -rn rate ${word} .; echo done`],
    ["a loop", (word) => `for n in 1 2; do grep -rn rate ${word} .; done`],
  ])("%s is blamed, and its family is taught", (_, line) => {
    const agent = new Reporter();
    agent.passes(line("--include=*.py"), "rates\n(eval):1: no matches found: --include=*.py");
    agent.passes(line("--include='*.py'"), "a.py:3:rate");
    expect(
      agent.anew().passes("grep -l tax --include=*.ts src | head", "(eval):1: no matches found: --include=*.ts"),
    ).toBe('`grep -l tax --include="*.ts" src` worked instead, with the pattern quoted.');
    expect(agent.anew().fails("ls docs/*.md", "(eval):1: no matches found: docs/*.md")).toBe("");
  });

  test("an error that a file only quotes is none", () => {
    const agent = new Reporter();
    agent.passes("cat build.log | head", missing("python"));
    expect(agent.repo.stored()).not.toContain("command not found");
  });
});

describe("the wrong directory", () => {
  const unmatched = (path) => `fatal: pathspec '${path}' did not match any files`;
  function inSubfolder() {
    const agent = new Reporter();
    for (const file of ["api/a.go", "api/b.go", "docs/c.md"]) agent.repo.write(file, "");
    agent.dir = "api";
    return agent;
  }

  test.each(["cd .. && git add api/a.go", "git add a.go", "git -C .. add api/a.go"])(
    "is learned from `%s`",
    (later) => {
      const agent = inSubfolder();
      agent.fails("git add api/a.go", unmatched("api/a.go"));
      agent.passes(later);
      expect(agent.anew().fails("cat docs/c.md", "cat: docs/c.md: No such file or directory")).toBe(
        "`cd .. && cat docs/c.md` worked instead, from the repository root.",
      );
      expect(agent.anew().fails("git add web/d.ts", unmatched("web/d.ts"))).toBe("");
    },
  );

  test("a `cd` into where the shell already is goes", () => {
    const agent = inSubfolder();
    const error = "bash: line 1: cd: api: No such file or directory";
    agent.fails("cd api && go vet", error);
    agent.passes("go vet");
    expect(agent.anew().fails("cd api && go test ./...", error)).toBe(
      "`go test ./...` worked instead, as the shell is already in api, not the repository root.",
    );
  });
});

test("of a long command, only the change is said", () => {
  const text = `'${"many words ".repeat(20)}'`;
  expect(
    advised(
      "unknown flag: --message",
      `shop say --message ${text}`,
      `shop say --body ${text}`,
      `shop say 1 --message ${text}`,
    ),
  ).toBe("it worked with `--body` in place of `--message`.");
});

test("a rewrite makes of its own command the one that worked", () => {
  const flags = fc.uniqueArray(fc.stringMatching(/^--[xyz]{3,5}$/), { minLength: 1, maxLength: 8 });
  const sides = fc.array(fc.constantFrom("both", "failed", "worked"), { minLength: 8 });
  const property = fc.property(flags, sides, (all, side) => {
    const [failed, worked] = ["worked", "failed"].map((other) => [
      "shop",
      ...all.filter((_, nth) => side[nth] !== other),
    ]);
    const [before, after] = [failed, worked].map((words) => simpleJob(words.map((text) => ({ text, value: text }))));
    expect(rewritesBetween(before, before, after).reduce(rewritten, failed)).toEqual(worked);
  });
  fc.assert(property, { seed: 10, numRuns: 300 });
});

describe("through the binary", () => {
  function replaced(...between) {
    const repo = new Repository();
    repo.write("../bin/pytest", "#!/bin/sh\nexec ./job.sh\n");
    for (const name of ["runtests", "a"]) repo.write(`${name}.sh`, "#!/bin/sh\n");
    repo.fails("borg run pytest tests/a.py");
    repo.ok([...between, "borg run ./runtests.sh tests/a.py", "borg run ./runtests.sh tests/a.py"].join("; "));
    return repo;
  }

  test("a replacement is written with today's operands, and counts once", () => {
    const repo = replaced();
    expect(repo.fails("borg run pytest tests/b.py")).toEndWith(
      "was hit before; `./runtests.sh tests/b.py` worked instead.",
    );
    expect(repo.scar()).toMatchObject({ fix_cmd: "./runtests.sh tests/a.py", successes: 1 });
  });

  test("so it is for a teammate", () => {
    const repo = replaced();
    expect(repo.fails("borg share --all; BORG_HOME=../mate borg run pytest tests/b.py")).toContain(
      "`./runtests.sh tests/b.py` worked instead",
    );
  });

  test.each([
    ["after an edit", "echo x=1 >a.py"],
    ["much later", "borg run ./a.sh 1; borg run ./a.sh 2; borg run ./a.sh 3"],
  ])("there is none %s", (_, between) => expect(replaced(between).scars()).toEqual([]));

  test("a flag that was dropped is dropped from today's command", () => {
    const repo = new Repository();
    repo.write("job.sh", '#!/bin/sh\ncase "$*" in *--fast*) echo "error: unknown flag: --fast"; exit 2;; esac\n');
    repo.ok(`${JOB} --fast a.csv; ${JOB} a.csv`);
    expect(repo.fails(`${JOB} b.csv --fast`)).toContain("`./job.sh b.csv` worked instead");
  });

  test("a script that this package lacks is run in the one that has it", () => {
    const repo = new Repository();
    repo.write("Makefile", "lint:\n\t@true\n");
    repo.write("web/Makefile", "all:\n\t@true\n");
    repo.ok("(cd web; borg run make lint); borg run make lint");
    expect(repo.fails("cd web; borg run make lint")).toContain("`cd .. && make lint` passed");
  });
});
