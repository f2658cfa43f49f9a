import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { mainJob } from "../../src/command/parse.ts";
import { rewriteBetween, rewritten } from "../../src/command/rewrite.ts";
import { scriptJobs } from "../../src/command/script.ts";
import { replacementOf } from "../../src/learning/replacement.ts";
import { read } from "../../src/reading/read.ts";
import { JOB, Repository } from "../world.ts";

const job = (line) => mainJob(scriptJobs(line));
const missing = (program) => `bash: line 1: ${program}: command not found`;
const OTHER = "KeyError: 'SETTINGS'";

/** Today's command as the replacement of `failed` by `later` would have it, or null if that is none. */
function today(error, failed, later, command) {
  const [cause] = read(error).causes;
  const found = replacementOf(
    cause,
    job(failed),
    job(later),
    job(failed).shape === job(later).shape && !error.includes("matches"),
  );
  return found ? (rewritten(command, found.rewrite) ?? "not for this") : null;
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
  ['npm error Missing script: "biuld"', "npm run biuld", "npm run build", "npm run biuld -- -w", "npm run build -- -w"],
  [OTHER, "pytest tests/a.py", "./runtests.sh tests/a.py", "pytest tests -x", "./runtests.sh tests -x"],
  [OTHER, "pytest tests/a.py", "nix develop -c pytest tests/a.py", "pytest b.py", "nix develop -c pytest b.py"],
  ["a.go:1:1: undefined: helper", "go build ./e2e/...", "go vet ./e2e/...", "go build ./api", "go vet ./api"],
  [
    "zsh: no matches found: a[dev]",
    "pip install a[dev]",
    "pip install 'a[dev]'",
    "pip install b[x] c",
    "pip install 'b[x]' c",
  ],
  [missing("python"), "python a.py", "python3 a.py", "make docs", "not for this"],
])("%s: `%s`, then `%s`", (error, failed, later, command, expected) =>
  expect(today(error, failed, later, command)).toBe(expected),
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
])("merely coming next is no replacement: %s: `%s`, then `%s`", (error, failed, later) =>
  expect(today(error, failed, later, failed)).toBeNull(),
);

test("a rewrite makes of its own command the one that worked", () => {
  const words = fc.uniqueArray(fc.stringMatching(/^-{0,2}[a-z]{1,4}$/), { minLength: 2, maxLength: 8 });
  const property = fc.property(
    words,
    fc.array(fc.constantFrom("both", "failed", "worked"), { minLength: 8 }),
    (all, sides) => {
      const [failed, worked] = ["worked", "failed"].map((other) =>
        all.filter((_, nth) => sides[nth] !== other).join(" "),
      );
      fc.pre(failed !== worked);
      expect(
        rewritten(
          failed,
          rewriteBetween(failed, worked, () => true),
        ),
      ).toBe(worked);
    },
  );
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
