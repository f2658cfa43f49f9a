import { describe, expect, test } from "bun:test";
import { Reporter } from "./reporter.ts";

const DAYS = ["tax", "cart", "ledger", "billing"];

/** The hint on each day, when `work` fails and is put right on that day's subject. */
function hints(work, days = DAYS) {
  const agent = new Reporter();
  return days.map((day) => {
    const hint = work(agent.anew(), day);
    agent.repo.ok("git add -A && git commit -q --allow-empty -m day");
    return hint;
  });
}

/** A day of `failed`, which prints `output` and then passes after `lines`, or as `retry`. `@` is the day's subject. */
function dayOf(failed, output, { lines = [], edit, retry = failed, printed = "" } = {}) {
  return (agent, day) => {
    const on = (text) => text.replaceAll("@", day);
    const hint = agent.fails(on(failed), on(output));
    if (edit) agent.repo.write(on(edit), `${day} = 1\n`);
    for (const line of lines) agent.passes(on(line));
    agent.passes(on(retry), printed);
    return hint;
  };
}

const SILENCE = DAYS.map(() => "");

describe("a pass is a plain rerun only if nothing was changed", () => {
  const rejected = "✖   subject may not be empty [subject-empty]";
  test("the same command again is one", () => {
    expect(hints(dayOf("git commit -m @", rejected)).at(-1)).toContain("looks flaky");
  });

  test.each([
    ["another message", dayOf("git commit -m @", rejected, { retry: "git commit -m 'fix: @'" })],
    ["a push", dayOf("gh pr create -t @", "aborted: you must first push the branch", { lines: ["git push"] })],
    ["a message on its input", dayOf("git commit -F - <<< @", rejected, { retry: "git commit -F - <<< fix:@" })],
    ["a script that git does not see", dayOf("python3 /srv/probe.py", "KeyError: 'id'")],
    [
      "an edit at a pipeline's end",
      dayOf("make", "Error: stale", { retry: "grep -l a . | xargs sed -i s/a/b/; make" }),
    ],
  ])("%s is none", (_, day) => expect(hints(day)).toEqual(SILENCE));

  test("an application that was opened is a step", () => {
    const day = dayOf("docker compose up", "Cannot connect to the Docker daemon", { lines: ["open -a Docker"] });
    expect(hints(day)[1]).toBe("it passed after running `open -a Docker`.");
  });
});

describe("what belongs to one day is not advised on the next", () => {
  test.each([
    ["a folder", dayOf("cp a.txt out/@/a.txt", "cp: out/@/a.txt: No such file", { lines: ["mkdir -p out/@"] })],
    [
      "a branch that the error names",
      dayOf("git push", " ! [rejected]  @ -> @ (non-fast-forward)", { lines: ["git fetch && git rebase origin/@"] }),
    ],
    ["a new branch", dayOf("git pull", "fatal: Not possible to fast-forward", { lines: ["git checkout -b fix/@"] })],
    ["a flag's value", dayOf("./eval.sh evals/@.yaml", "Error: no target", { retry: "./eval.sh evals/@.yaml --to @" })],
    ["a number", dayOf("gh pr view --json url", "no pull requests found", { retry: "gh pr view 12 --json url" })],
    ["half of its operands", dayOf("git push", "fatal: no upstream", { retry: "git push -u origin fix/@" })],
    ["another input", dayOf("cat @.json | ./load.sh", "Error: invalid JSON", { retry: "cat ok.json | ./load.sh" })],
    ["a protocol's test file", dayOf("pytest test_@.py", "", { retry: "pytest test_@.py -p no:randomly" })],
  ])("%s", (_, day) => expect(hints(day)).toEqual(SILENCE));

  test("but a run of everything includes that day's folder", () => {
    const agent = new Reporter();
    agent.fails("pytest checks/billing", "Error: no database");
    agent.passes("docker compose -f checks/billing/db.yml up -d");
    agent.passes("pytest checks/billing");
    expect(agent.anew().fails("pytest", "Error: no database")).toContain("checks/billing/db.yml");
  });

  test("the files of an unknown formatter", () => {
    const day = dayOf("npm run lint", "Error: 1 file is not formatted", { lines: ["npx tidy-up fix src/@.ts"] });
    expect(hints(day)[1]).toBe("it passed after running `npx tidy-up fix .`.");
  });

  test("a lead's operand", () => {
    const agent = new Reporter();
    agent.fails("./sync.sh rates.csv", "Error: the bank timed out");
    agent.passes("./sync.sh rates.csv --retries 5");
    expect(agent.anew().fails("./sync.sh taxes.csv", "Error: the office timed out")).toBe("");
    expect(agent.anew().fails("./sync.sh rates.csv", "Error: the mirror timed out")).toContain("--retries 5");
  });

  test("a guess falls silent once the error has gone with two others", () => {
    const said = hints(dayOf("./job.sh", "Error: out of order", { lines: ["./nudge.sh @"] }));
    expect(said.map(Boolean)).toEqual([false, true, true, false]);
  });

  test("a protocol of one package's tests is not for another's", () => {
    const refused = "error: the package '@' does not contain this feature: ssr";
    const day = dayOf("cargo test -p @ --features ssr", refused, { retry: "cargo test -p @ --all-features" });
    expect(hints(day)).toEqual(SILENCE);
  });
});

describe("what is done anyway gets no credit", () => {
  test("a stash that shows an error to be one's own", () => {
    expect(hints(dayOf("bun test", "error: database is locked", { lines: ["git stash"] }))).toEqual(SILENCE);
  });

  test.each([
    `sqlite3 shop.db "SELECT count(*) FROM rates; PRAGMA user_version"`,
    `docker exec db psql -U shop -c '\\dt'`,
    "curl -s -o /dev/null localhost:3000",
    "bun -e 'console.log(1)'",
    "npx tsc --noEmit",
    "find . -name '*.ts' | xargs grep rate",
  ])("%s, which only looks", (line) => {
    expect(hints(dayOf("./job.sh", "Error: out of order", { lines: [line] }), ["tax", "cart"])).toEqual(["", ""]);
  });

  test.each([
    ["a formatter", { edit: "src/@.test.ts", lines: ["bun run lint:fix"] }],
    ["the folder of a new file", { edit: "migrations/@.sql", lines: ["mkdir -p migrations"] }],
    ["a `--` that leads to more output", { edit: "src/@.ts", retry: "npm test -- --verbose" }],
  ])("%s, beside each day's edit", (_, work) => {
    expect(hints(dayOf("npm test", "SQLiteError: FOREIGN KEY constraint failed", work))).toEqual(SILENCE);
  });

  test("an upload that the error does not point to", () => {
    expect(hints(dayOf("./job.sh", "Error: out of order", { lines: ["twine upload dist/*"] }))).toEqual(SILENCE);
  });

  test("a generator after the edit that mends a compile error", () => {
    const output = 'src/@.go:5:2: "fmt" imported and not used';
    const day = dayOf("go build ./...", output, { edit: "src/@.go", lines: ["go generate ./..."] });
    expect(hints(day)).toEqual(SILENCE);
  });

  test("a flag beside each day's edit to the file in the trace", () => {
    const output = 'Traceback (most recent call last):\n  File "@.py", line 3, in load\nTypeError: no length';
    const day = dayOf("python3 main.py", output, { edit: "@.py", retry: "python3 main.py --quick" });
    expect(hints(day)).toEqual(SILENCE);
  });

  test("a fetch, which changes no file", () => {
    const day = dayOf("bun test", "error: database is locked", { lines: ["git fetch"] });
    expect(hints(day, ["tax", "cart"])).toEqual(["", ""]);
  });

  test("the next program that is asked for its version", () => {
    const day = dayOf("golint --version", "sh: golint: command not found", { retry: "staticcheck --version" });
    expect(hints(day, ["tax", "cart"])).toEqual(["", ""]);
  });

  test("a step beside an edit that is still in place", () => {
    const day = dayOf("./job.sh", "Error: out of order", { edit: "@.py", lines: ["./warm.sh"] });
    expect(hints(day, ["tax", "cart"])).toEqual(["", ""]);
  });

  test("a step that has the error's word, beside its remedy", () => {
    const day = dayOf("npm run types", "sh: tsc: command not found", { lines: ["npm ci", "./node_modules/.bin/tsc"] });
    expect(hints(day)[1]).toBe("it passed after running `npm ci`.");
  });

  test("a word that is in more steps than a hint may name", () => {
    const lines = ["a", "b", "c", "d"].map((name) => `./${name}.sh journal_db`);
    expect(hints(dayOf("./job.sh", "Error: journal_db is closed", { lines }))).toEqual(SILENCE);
  });

  test("an edit for another error of the same compiler run", () => {
    const agent = new Reporter();
    for (const file of ["a.go", "b.go"]) agent.repo.write(file, "package x\n");
    agent.repo.ok("git add -A && git commit -qm go");
    agent.fails("go vet ./...", "./a.go:5:2: undefined: rate\n./b.go:9:1: warning: slow");
    for (const file of ["a.go", "b.go"]) agent.repo.write(file, "package x\nvar y = 1\n");
    agent.passes("go vet ./...");
    agent.repo.ok("git checkout -q .");
    expect(agent.anew().fails("go vet ./...", "./a.go:5:2: undefined: rate")).toBe("it passed after editing a.go.");
  });
});

describe("a command that failed too is no fix", () => {
  test("though `|| true` hid that its new flag was refused", () => {
    const day = dayOf("python3 check.py src", "Error: missing module.yaml", {
      retry: "python3 check.py src --module src/module.yaml || true",
      printed: "check.py: error: unrecognized arguments: --module src/module.yaml",
    });
    expect(hints(day, ["tax", "cart"])).toEqual(["", ""]);
  });

  test("though `tail` hid that its tests never started", () => {
    const day = dayOf("python3 -m pytest", "/usr/bin/python3: No module named pytest", {
      retry: "uv run pytest 2>&1 | tail -2",
      printed: "  cause: dns error\n  cause: failed to lookup address information: Name or service not known",
    });
    expect(hints(day, ["tax", "cart"])).toEqual(["", ""]);
  });
});

test.each([
  ["./serve.sh", "./serve.sh --project shop/app"],
  ["curl -sf localhost:3000/@", "curl -sf -H 'Accept: text/csv' localhost:3000/@"],
])("a flag that `%s` gains keeps its value", (failed, retry) => {
  const [, hint] = hints(dayOf(failed, "Error: cannot tell what is wanted", { retry }), ["tax", "cart"]);
  expect(hint).toContain(`\`${retry.replace("@", "cart")}\``);
});

test("the value of today's own flag is kept", () => {
  const day = dayOf("dotnet run --project @", "Error: no display", { retry: "dotnet run --project @ --headless" });
  expect(hints(day, ["tax", "cart"])[1]).toContain("`dotnet run --project cart --headless`");
});

test("a flag that stands twice is not replaced by guess", () => {
  const day = dayOf("gh api x -f a=1 -f b=2", "gh: Invalid request.", { retry: "gh api x -f a=1 -F b=2" });
  expect(hints(day, ["tax", "cart"])[1]).not.toContain("-F a=1");
});

test("another day's pattern does not come with a changed flag", () => {
  const day = dayOf("grep -oP '@\\d+' a.txt", "grep: invalid option -- P", { retry: "grep -oE '@[0-9]+' a.txt" });
  expect(hints(day, ["tax", "cart"])[1]).toBe("`grep -oE 'cart\\d+' a.txt` worked instead.");
});

test.each([
  ["cargo fmt --check", "Diff in src/@.rs:1:", "cargo fmt"],
  ["ruff format --check .", "Would reformat: @.py", "ruff format ."],
  ["dotnet format --verify-no-changes", "@.cs(3,1): error WHITESPACE: Fix whitespace formatting.", "dotnet format"],
])("`%s` is cured by the same tool when it writes", (failed, output, fixer) => {
  const [, hint] = hints(dayOf(failed, output, { lines: [fixer] }), ["tax", "cart"]);
  expect(hint).toBe(`it passed after running \`${fixer}\`.`);
});

test.each([
  ["gh issue create -t @ --label urgent", "could not add label: 'urgent' not found", "gh issue create -t @"],
  ["git log master..HEAD", "fatal: ambiguous argument 'master..HEAD': unknown revision", "git log main..HEAD"],
  ["cargo test @ slow", "error: unexpected argument 'slow' found", "cargo test @"],
])("the word of `%s` that the error names is mended", (failed, output, retry) => {
  const [, hint] = hints(dayOf(failed, output, { retry }), ["tax", "cart"]);
  expect(hint).toContain(`\`${retry.replace("@", "cart")}\``);
});

test("git's status 129 is a refusal, not a hang-up", () => {
  const error = "Exit code 129\nerror: unknown option `no-edit'\nusage: git rebase [-i]";
  const said = hints((agent) => {
    const hint = agent.report("git rebase --continue --no-edit", { hook_event_name: "PostToolUseFailure", error });
    agent.passes("git rebase --continue");
    return hint;
  });
  expect(said[1]).toContain("`git rebase --continue` worked instead");
});

describe("a cure in the retry's own line", () => {
  const second = (...day) => hints(dayOf(...day), ["tax", "cart"])[1];

  test.each([
    ["env -u GH_TOKEN gh pr view @", "gh pr view @", "HTTP 401: Bad credentials"],
    ["source .venv/bin/activate && python -m pytest test_@.py", "python -m pytest test_@.py", "No module named pytest"],
    ["GOCACHE=/tmp/no-such-cache go test ./@", "go test ./@", "open /var/cache/go/ab: operation not permitted"],
    [
      "npx jest --testPathPatterns=@",
      "npx jest --testPathPattern=@",
      'Option "testPathPattern" was replaced by "--testPathPatterns". "--testPathPatterns" is only available as a command-line option.',
    ],
    ["bun run test @.test.ts", "bun test @.test.ts", "TypeError: vi.hoisted is not a function"],
    ["npx tsc --noEmit", "npm run typecheck", 'npm error Missing script: "typecheck"'],
  ])("`%s`", (retry, failed, output) => {
    expect(second(failed, output, { retry })).toContain(`\`${retry.replaceAll("@", "cart")}\``);
  });

  test("a refused flag goes, whatever its number is today", () => {
    const day = dayOf("pytest --timeout=@", "pytest: error: unrecognized arguments: --timeout=@", { retry: "pytest" });
    expect(hints(day, ["60", "30"])[1]).toContain("`pytest` worked instead");
  });

  test("another subcommand of the same script is a step, and no retry", () => {
    const lines = ["python3 manage.py makemigrations"];
    expect(second("python3 manage.py test", 'ProgrammingError: relation "rates" does not exist', { lines })).toBe(
      "it passed after running `python3 manage.py makemigrations`.",
    );
  });

  test.each([
    ["pip install lxml", "error: invalid command 'bdist_wheel'", "pip install wheel"],
    ["pnpm install", "bash: pnpm: command not found", "npm install -g pnpm"],
  ])("the install that `%s` needed first is a step", (failed, output, line) => {
    expect(second(failed, output, { lines: [line] })).toBe(`it passed after running \`${line}\`.`);
  });

  test("a formatter in place of its check", () => {
    const output = "Diff in src/@.rs:12:\n-  let a = 1 ;\n+  let a = 1;";
    const retry = "cargo fmt && cargo clippy";
    expect(second("cargo fmt --check && cargo clippy", output, { retry })).toContain("running `cargo fmt`");
  });

  test.each([
    ["npm run lint", 'npm error Missing script: "lint"', "npx tsc --noEmit"],
    ["pnpm format", 'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL Command "format" not found', "pnpm lint"],
    ["mypy @.py", "bash: mypy: command not found", "python3 @.py"],
    ["convert @.png @.jpg", "bash: convert: command not found", "cp @.png @.jpg"],
    ["npx tsc @.ts", "error TS5112: tsconfig.json will not be loaded", "npx eslint @.ts"],
    ["pnpm install", "bash: pnpm: command not found", "npm install -g pnpm"],
    ["black @.py", "bash: black: command not found", "flake8 @.py"],
    ["npx tsx @.ts", "sh: tsx: command not found", "npx tsc --noEmit @.ts"],
    ["ls .env*", "zsh: no matches found: .env*", "ls -a"],
    ["curl -sf localhost/@", "curl: (22) The requested URL returned error: 404", "curl -s localhost/@"],
    ["gh api pulls/@", "gh: Bad Gateway (HTTP 502)", "gh api pulls/@ --jq .@"],
    ["ls tests", "ls: tests: No such file or directory", "ls src"],
  ])("what follows `%s` every day is not its retry", (failed, output, retry) => {
    expect(hints(dayOf(failed, output, { retry }))).toEqual(SILENCE);
  });
});

describe("a step keeps what is piped into it", () => {
  test.each([
    ["lsof -ti :3000 | xargs kill -9", "Error: listen EADDRINUSE: address already in use :::3000"],
    ["kill $(lsof -t -i:5173)", "Error: http://localhost:5173 is already used"],
    ["cat schema.sql | psql shop", 'error: relation "users" does not exist'],
  ])("%s", (line, output) => {
    expect(hints(dayOf("npm test", output, { lines: [line] }))[1]).toBe(`it passed after running \`${line}\`.`);
  });

  test("a statement that writes is a step, though it follows a query", () => {
    const line = `psql -c "select 1; create table rates ()"`;
    expect(hints(dayOf("npm test", "Error: out of order", { lines: [line] }))[1]).toContain(line);
  });

  test.each(["echo Vx7pLq2Rt9 | ./unlock.sh", "grep password=Vx7pLq2Rt9 users.txt | ./unlock.sh"])(
    "but no password: %s",
    (line) => {
      const agent = new Reporter();
      dayOf(line, "Error: the vault is sealed", { lines: [line] })(agent, "tax");
      expect(agent.repo.stored()).toContain("unlock.sh");
      expect(agent.repo.stored()).not.toContain("Vx7pLq2Rt9");
    },
  );
});

test("Rails' pending migrations are an error", () => {
  const output = "Migrations are pending. To resolve this issue, run:\n\n  bin/rails db:migrate\nNo examples found.";
  const day = dayOf("bundle exec rspec spec/@_spec.rb", output, { lines: ["bin/rails db:migrate"] });
  expect(hints(day, ["tax", "cart"])[1]).toBe("it passed after running `bin/rails db:migrate`.");
});
