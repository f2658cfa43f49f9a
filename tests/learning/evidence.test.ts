import { describe, expect, test } from "bun:test";
import { JOB } from "../world.ts";
import { Gated } from "./gated.ts";

const NOISE = ["./a.sh", "./b.sh", "./c.sh"];
const after = (step) => `it passed after running \`${step}\`.`;

describe("among much else, the advice is the step", () => {
  test.each([
    ["that the output recommends", "Error: not ready\nRun ./cure.sh and try again.", "./cure.sh", "recommends it"],
    [
      "that it recommends on the next line",
      "Error: not ready; to fix it, run:\n\t./cure.sh",
      "./cure.sh",
      "recommends it",
    ],
    [
      "that shares a module with the error",
      "Error: plugin tax_rules is absent",
      "./cure.sh add tax_rules",
      "the error names it",
    ],
    ["that shares a port", "Error: connect ECONNREFUSED 127.0.0.1:6379", "./cure.sh 6379", "the error names it"],
    ["that a pack knows", "ModuleNotFoundError: No module named 'yaml'", "pip install -r dev.txt", "known remedy"],
  ])("%s", (_, says, step, reason) => {
    const repo = new Gated(says);
    repo.write("../bin/pip", "#!/bin/sh\n");
    repo.episode([step, ...NOISE], ["a", "b"]);
    expect(repo.advice()).toBe(after(step));
    expect(repo.shown()).toMatch(new RegExp(`Why .*${reason}[^]*Out +run ./a.sh`));
    expect(repo.sh(`BORG_EXPLAIN=1 ${JOB}`).err).toMatch(
      new RegExp(`explain: in: run .*${reason}[^]*explain: out: edit a.py`),
    );
  });

  test("that two episodes share, and until then there is none", () => {
    const repo = new Gated();
    repo.episode(["./a.sh", "./cure.sh"], ["a", "b"]);
    expect([repo.scar().has_advice, repo.ok("borg brief")]).toEqual([false, ""]);
    expect(repo.ok("borg list")).toContain("no advice yet");
    expect(repo.episode(["./cure.sh", "./b.sh"], ["c", "d"])).toBe("");
    expect(repo.advice()).toBe(after("./cure.sh"));
    expect(repo.json(`borg show --json ${repo.scar().id}`).episodes).toMatchObject([
      { ended: "passed", cmd: "./job.sh", steps: ["./cure.sh", "./b.sh"], edits: ["c.py", "d.py"] },
      { steps: ["./a.sh", "./cure.sh"] },
    ]);
  });
});

test("the same noise twice tells nothing apart", () => {
  const repo = new Gated();
  for (const _ of [1, 2]) repo.episode(["./cure.sh", ...NOISE]);
  expect(repo.advice()).toBe("");
});

test("three parts that nothing tells apart are all named", () => {
  const repo = new Gated();
  repo.episode(["./a.sh", "./cure.sh"], ["a"]);
  expect(repo.advice()).toBe("it passed after running `./a.sh`, `./cure.sh` and editing a.py.");
});

test("a step that was not enough is joined by the one that it needed, and one that did nothing is not", () => {
  const advice = ["./a.sh tax_rules", "./a.sh"].map((first) => {
    const repo = new Gated("Error: plugin tax_rules is absent");
    repo.episode([first, "./cure.sh"]);
    repo.ok(`${JOB}; borg run ${first}`);
    repo.episode(["./cure.sh"]);
    return repo.scar().fix_steps;
  });
  expect(advice).toEqual([["./a.sh tax_rules", "./cure.sh"], ["./cure.sh"]]);
});

test("a script outside the repository is a step like any other", () => {
  const repo = new Gated();
  repo.write("../start.sh", "#!/bin/sh\n");
  repo.episode(["../start.sh"]);
  expect(repo.advice()).toBe(after("../start.sh"));
});

test("beside a job in the background, that little else changed is no evidence", () => {
  const repo = new Gated();
  repo.episode(["./a.sh", "sh -c './cure.sh & wait'"]);
  expect(repo.advice()).toBe("");
});

test("a noisy episode confirms the known fix, beyond the episodes that are kept", () => {
  const repo = new Gated();
  for (let turn = 0; turn < 6; turn++) repo.episode(["./cure.sh"]);
  repo.episode(["./cure.sh", ...NOISE], ["a"]);
  const { successes, episodes, fix_steps } = repo.json(`borg show --json ${repo.scar().id}`);
  expect([successes, episodes.length, fix_steps]).toEqual([7, 5, ["./cure.sh"]]);
});

describe("these are left out", () => {
  test.each([
    ["what the error came back after", `echo more >>a.py; borg run ./a.sh; ${JOB}`, "came back after it"],
    ["a comment", "echo '# why?' >>a.py", "only comments"],
    ["white space", "printf 'code  \\n\\n' >a.py", "only comments"],
    ["prose", "echo words >NOTES.md", "only comments"],
    ["a file that a step wrote", "touch ../writes", "a step's work"],
    ["a lockfile", "echo '{}' >package-lock.json", "a step's work"],
    ["git's bookkeeping", "borg run git checkout -q main", "routine here"],
  ])("%s", (_, script, reason) => {
    const repo = new Gated();
    repo.write("cure.sh", "#!/bin/sh\ntouch ../ready; [ ! -e ../writes ] || date >>a.py\n");
    repo.commit();
    repo.fails();
    repo.ok(`${script}; borg run ./cure.sh; ${JOB}; rm ../ready; git checkout -q a.py; git clean -qf`);
    expect(repo.advice()).toBe(after("./cure.sh"));
    expect(repo.shown()).toContain(reason);
  });

  test("a step that is run whatever the error", () => {
    const repo = new Gated();
    for (const name of ["b", "c"]) {
      repo.says(`Error: no ${name}_table`);
      repo.episode(["./a.sh", `./${name}.sh`]);
    }
    repo.says("Error: the queue is stuck");
    repo.episode(["./a.sh", "./cure.sh"]);
    expect(repo.advice()).toBe(after("./cure.sh"));
  });

  test("a step that has just been run, or whose script is gone", () => {
    const repo = new Gated();
    repo.episode(["./a.sh"]);
    expect(repo.fails(`mv a.sh ../a.sh; ${JOB}`)).toBe("");
    expect(repo.fails(`mv ../a.sh a.sh; ${JOB}`)).toContain("./a.sh");
    expect(repo.fails(`borg run ./a.sh; ${JOB}`)).toBe("");
  });
});

describe("where episodes have nothing in common", () => {
  test("the best record is offered, and what it displaces is listed as earlier", () => {
    const repo = new Gated();
    for (const step of ["./cure.sh", "./cure.sh", "./a.sh"]) repo.episode([step]);
    expect(repo.scar()).toMatchObject({ fix_steps: ["./cure.sh"], successes: 2, earlier: [] });
    expect(repo.shown()).toMatch(/^Advice .*cure.sh`\nRecord +worked 2 times of 2, .*also went once without it$/m);
    repo.episode(["./a.sh"]);
    expect(repo.scar()).toMatchObject({
      fix_steps: ["./a.sh"],
      successes: 2,
      earlier: [{ fix_steps: ["./cure.sh"], successes: 2 }],
    });
  });

  test("a record outlasts its episodes, and advice that is always passed over falls silent", () => {
    const repo = new Gated();
    const noisy = (turn) => repo.episode([1, 2, 3, 4].map((nth) => `./a.sh ${turn}${nth}`));
    for (const _ of [1, 2]) repo.episode(["./cure.sh"]);
    for (let turn = 0; turn < 7; turn++) noisy(turn);
    expect(repo.advice()).toBe(after("./cure.sh"));
    noisy(7);
    expect(repo.advice()).toBe("");
  });

  test("a step that the error points to yields only once it has been tried in vain", () => {
    const repo = new Gated("Error: plugin tax_rules is absent");
    for (const step of ["./a.sh tax_rules", "./b.sh"]) repo.episode([step]);
    expect(repo.advice()).toBe(after("./a.sh tax_rules"));
    repo.ok("borg run ./a.sh tax_rules");
    repo.episode(["./c.sh"]);
    expect(repo.advice()).toBe(after("./c.sh"));
  });

  test("branch switches never displace a fix, however many", () => {
    const repo = new Gated();
    repo.episode(["./cure.sh"]);
    repo.ok("git switch -qc old; echo '#!/bin/sh' >job.sh; git commit -qam old; git switch -q main");
    for (let turn = 0; turn < 6; turn++) repo.ok(`${JOB}; git switch -q old; ${JOB}; git switch -q main`);
    expect(repo.advice()).toBe(after("./cure.sh"));
  });
});

test("a line that passes print too gets no advice by chance", () => {
  const repo = new Gated("Error: telemetry is off");
  repo.episode(["./a.sh"]);
  repo.write("job.sh", "#!/bin/sh\ncat ../says; [ -e ../ready ]\n");
  repo.episode([]);
  expect(repo.advice()).toBe("");
});

test("a step that cured two errors of one family is a lead for a third, which `fix` does not run", () => {
  const repo = new Gated();
  const hints = ["taxes", "prices"].map((name) => {
    repo.says(`KeyError: '${name}'`);
    return repo.episode(["./cure.sh"]);
  });
  repo.says("KeyError: 'stock'");
  expect([...hints, repo.fails()]).toEqual([
    "",
    "",
    "↳ borg lead: \"KeyError: 'stock'\" is like 2 errors that went away after running `./cure.sh`.",
  ]);
  expect(repo.sh("borg fix --yes").err).toContain("only a lead");
});

describe("a failed assertion", () => {
  const failed = (name) => `FAILED tests/test_a.py::${name} - AssertionError: expected 1 to equal 2`;

  test("that a step cured is recalled, for the same test only", () => {
    const repo = new Gated(failed("test_seeded"));
    repo.episode(["./cure.sh"]);
    expect(repo.advice()).toBe(after("./cure.sh"));
    repo.says(failed("test_other"));
    expect(repo.advice()).toBe("");
  });

  test("teaches nothing if a file was edited too", () => {
    const repo = new Gated(failed("test_seeded"));
    repo.episode(["./cure.sh"], ["a"]);
    expect(repo.scars()).toEqual([]);
  });
});
