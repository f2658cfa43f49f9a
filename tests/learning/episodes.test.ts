import { describe, expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../world.ts";

const fixes = (repo) => Object.fromEntries(repo.scars().map(({ error_line, fix_edits }) => [error_line, fix_edits]));

/** `./job.sh` prints the first of these files that exists, and fails. */
function staged() {
  const repo = new Repository();
  repo.write("job.sh", "#!/bin/sh\nfor f in syntax one two; do [ -e $f ] && { cat $f; exit 1; }; done; exit 0\n");
  repo.write("one", "Error: first trouble\n");
  repo.write("two", "Error: second trouble\n");
  repo.commit();
  return repo;
}

describe("a chain of errors", () => {
  test("each scar holds its own part of the fix", () => {
    const repo = staged();
    repo.fails();
    repo.fails(`rm one; ${JOB}`);
    repo.ok(`rm two; ${JOB}`);
    expect(fixes(repo)).toEqual({ "Error: first trouble": ["one"], "Error: second trouble": ["two"] });
  });

  test("an error that returns was never fixed", () => {
    const repo = staged();
    repo.fails();
    repo.fails(`mv one ../one; touch aside; ${JOB}`);
    repo.fails(`mv ../one one; rm aside; ${JOB}`);
    repo.ok(`rm one two; ${JOB}`);
    expect(fixes(repo)["Error: first trouble"]).toEqual(["one", "two"]);
  });

  test("a syntax error only hides the error before it", () => {
    const repo = staged();
    repo.fails();
    repo.fails(`echo 'SyntaxError: invalid syntax' >syntax; ${JOB}`);
    repo.ok(`rm syntax one two; ${JOB}`);
    expect(fixes(repo)["Error: first trouble"]).toEqual(["one", "two"]);
  });

  test("the first of identical failures is the one that counts", () => {
    const repo = new Repository();
    repo.fails();
    repo.fails(`touch half; ${JOB}`);
    repo.ok(`echo ok >state; ${JOB}`);
    expect(repo.scar().fix_edits).toEqual(["half", "state"]);
  });

  test("a line that the passing run prints too was not the cause", () => {
    const repo = new Repository();
    const noise = "echo 'FATAL ERROR: telemetry upload failed: connection refused'";
    repo.write(
      "job.sh",
      `#!/bin/sh\n${noise}\n[ "$(cat state)" = ok ] || { echo "cannot read $(cat state)"; exit 1; }\n`,
    );
    repo.teach("rates");
    expect(repo.scar().error_line).toBe("cannot read rates");
  });
});

describe("these teach no scar, and leave the failure open", () => {
  test.each([
    ["help", `${JOB} --help`],
    ["a forcing flag", `${JOB} --force`],
    ["a status hidden by a pipe", "borg run -c './job.sh | tail'"],
    ["a status hidden by ||", "borg run -c './job.sh || true'"],
    ["a backgrounded run", "borg run -c './job.sh & wait'"],
    ["watch mode", `${JOB} --watch`],
    ["another script", "borg run -- sh other.sh"],
    ["another worktree", `git worktree add -q ../w; cd ../w; echo ok >state; ${JOB}`],
  ])("%s", (_, dodge) => {
    const repo = new Repository();
    repo.write("other.sh", "");
    repo.fails();
    repo.ok(`echo ok >state; ${dodge}`);
    expect(repo.records()).toEqual([]);
    repo.ok(JOB);
    expect(repo.scar().fix_edits).toEqual(["state"]);
  });
});

test.each([
  ["a failed assertion", "echo 'AssertionError: expected 1 to equal 2'; exit 1"],
  ["a silent failure", "exit 1"],
  ["an interrupted run", "echo 'Error: stopped'; kill -TERM $$"],
])("%s teaches no scar", (_, body) => {
  const repo = new Repository();
  repo.write("job.sh", `#!/bin/sh\n${body}\n`);
  repo.sh(JOB);
  repo.write("job.sh", "#!/bin/sh\n");
  repo.ok(JOB);
  expect(repo.records()).toEqual([]);
});

test("a failure closes by itself after its window", () => {
  const repo = new Repository();
  repo.settings({ openHours: 0 });
  repo.teach();
  expect(repo.records()).toEqual([]);
});

test("a failure stays open across terminals", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`BORG_SESSION_ID=second ${JOB} --seed`);
  expect(repo.scar().session).toBe("second");
});

test("the same fix again is a success; another fix replaces it, and starts its own count", () => {
  const repo = new Repository();
  repo.teach();
  repo.teach();
  expect(repo.scar().successes).toBe(2);
  repo.fails();
  repo.ok(`${JOB} --seed`);
  expect(repo.scar()).toMatchObject({
    successes: 1,
    fix_cmd: "./job.sh --seed",
    earlier: [{ fix_edits: ["state"], successes: 2 }],
  });
});

test.each([`borg run -- ${JOB}`, "borg run -- ./outer.sh", "borg run -- ./outer.sh 2>log; cat log >&2; false"])(
  "a borg inside a borg recalls once and counts once: %s",
  (nested) => {
    const repo = new Repository();
    repo.write("outer.sh", `#!/bin/sh\n${JOB}\n`);
    repo.write(".gitignore", "log\n");
    repo.teach();
    expect(repo.fails(nested).split("\n")).toEqual([expect.stringContaining(ERROR)]);
    repo.sh(`echo ok >state; ${nested}`);
    expect(repo.scar().successes).toBe(2);
  },
);

test("the hint stands on a line of its own, after the command's output", () => {
  const repo = new Repository();
  repo.write("job.sh", '#!/bin/sh\n[ "$(cat state)" = ok ] || { printf "fatal: no rates" >&2; exit 3; }\n');
  repo.teach();
  expect(repo.sh(JOB)).toMatchObject({
    status: 3,
    out: "",
    err: 'fatal: no rates\n↳ borg scar: "fatal: no rates" was hit before; it passed after editing state.\n',
  });
});

test("quiet learns and says nothing; disabled and ignored do neither", () => {
  const repo = new Repository();
  repo.fails(`BORG_DISABLE=1 ${JOB}`);
  repo.settings({ ignore: ["./job.sh"] });
  repo.fails();
  expect(repo.stored()).toBe("");
  repo.settings({ quiet: true });
  repo.teach();
  expect(repo.fails()).toBe("");
  repo.settings({});
  expect([repo.fails(`BORG_QUIET=1 ${JOB}`), repo.fails("borg run --quiet ./job.sh")]).toEqual(["", ""]);
  expect(repo.fails()).toContain(ERROR);
});
