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

  test("an error that gave way to another has gone, and has not passed", () => {
    const repo = staged();
    repo.fails();
    repo.fails(`rm one; ${JOB}`);
    expect(repo.fails(`git checkout -q one; ${JOB}`)).toEndWith("it went away after editing one.");
  });

  test("an error that gives way with nothing changed is still open", () => {
    const repo = staged();
    repo.ok("echo one >>.gitignore; git rm -q --cached one; git commit -qam ignore");
    repo.fails();
    repo.fails(`rm one; ${JOB}`);
    expect(repo.scars()).toEqual([]);
  });

  test("a syntax error only hides the error before it", () => {
    const repo = staged();
    repo.fails();
    repo.fails(`echo 'SyntaxError: invalid syntax' >syntax; ${JOB}`);
    expect(repo.scars()).toEqual([]);
    repo.ok(`rm syntax one two; ${JOB}`);
    expect(fixes(repo)["Error: first trouble"]).toContain("one");
  });

  test("an episode starts at the first of identical failures", () => {
    const repo = new Repository();
    repo.fails();
    repo.fails(`touch half; ${JOB}`);
    repo.ok(`echo ok >state; ${JOB}`);
    const { episodes, fix_edits } = repo.json(`borg show --json ${repo.scar().id}`);
    expect([episodes[0].edits.toSorted(), fix_edits]).toEqual([["half", "state"], ["state"]]);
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
    ["a filter", "borg run -c './job.sh 2>&1 | wc -l'"],
    ["discarded errors", "borg run -c './job.sh 2>/dev/null || true'"],
    ["a backgrounded run", "borg run -c './job.sh & wait'"],
    ["watch mode", `${JOB} --watch`],
    ["another script", "borg run -- sh other.sh"],
    ["another worktree", `git worktree add -q ../w; cd ../w; echo ok >state; ${JOB}`],
  ])("%s", (_, doubt) => {
    const repo = new Repository();
    repo.write("other.sh", "");
    repo.fails();
    repo.ok(`echo ok >state; ${doubt}`);
    expect(repo.records()).toEqual([]);
    repo.ok(JOB);
    expect(repo.scar().fix_edits).toEqual(["state"]);
  });
});

test.each([
  ["a failed assertion that an edit mended", "echo 'AssertionError: expected 1 to equal 2'; exit 1"],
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

describe("behind a hidden status", () => {
  const hidden = (line) => `borg run -c '${line}'`;

  test.each(["./job.sh 2>&1 | tail -5", "./job.sh; echo $?", "./job.sh || true", "./job.sh 2>&1 | tee ../log"])(
    "an episode opens, ends and is recalled: %s",
    (line) => {
      const repo = new Repository();
      repo.ok(`${hidden(line)}; echo ok >state; ${hidden(line)}; git checkout -q state`);
      expect(repo.sh(hidden(line)).err).toEndWith("was hit before; it went away after editing state.\n");
    },
  );

  test("a tail that is too short to reach the error ends nothing", () => {
    const repo = new Repository();
    repo.write("job.sh", `#!/bin/sh\necho '${ERROR}'; seq 30; exit 1\n`);
    repo.fails();
    repo.ok(`echo ok >state; ${hidden("./job.sh 2>&1 | tail -5")}`);
    expect(repo.scars()).toEqual([]);
  });

  test("a step counts, unless it shows an error", () => {
    const repo = new Repository();
    repo.write("job.sh", `#!/bin/sh\n[ -e ../seeded ] || { echo '${ERROR}'; exit 1; }\n`);
    repo.write("broken.sh", "#!/bin/sh\necho 'Error: no network'; exit 1\n");
    repo.write("seed.sh", "#!/bin/sh\ntouch ../seeded\n");
    repo.fails();
    repo.ok(`${hidden("./broken.sh | tail")}; ${hidden("./seed.sh >/dev/null; ./job.sh")}`);
    expect(repo.scar().fix_steps).toEqual(["./seed.sh"]);
  });
});

test("a failure of a chain is put down to the job that the output names", () => {
  const repo = new Repository();
  repo.write("Makefile", "lint:\n\t@./job.sh\ntest:\n\t@true\n");
  repo.fails("borg run -c 'make lint && make test'");
  repo.ok("echo ok >state; borg run make lint");
  expect(repo.scar()).toMatchObject({ shape: "make lint", fix_edits: ["state"] });
});

test("two errors that are cured at once each get their scar", () => {
  const repo = new Repository();
  repo.write(
    "job.sh",
    '#!/bin/sh\nfor f in a b; do [ -s $f.c ] || { echo "$f.c:1:1: error: ${f}_total undeclared"; s=1; }; done; exit $s\n',
  );
  repo.fails();
  repo.ok(`echo x >a.c; echo x >b.c; ${JOB}`);
  expect(fixes(repo)).toEqual({
    "a.c:1:1: error: a_total undeclared": ["a.c"],
    "b.c:1:1: error: b_total undeclared": ["b.c"],
  });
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
