import { describe, expect, test } from "bun:test";
import { JOB, Repository } from "../world.ts";

const GATE = "#!/bin/sh\n[ -e ../built ] || { echo 'Error: nothing is built'; exit 1; }\n";

function failingAgain() {
  const repo = new Repository();
  repo.teach();
  repo.fails();
  return repo;
}

function fixedByStep(step) {
  const repo = new Repository();
  repo.write("job.sh", GATE);
  repo.write("Makefile", "all:\n\t@touch ../built\n");
  repo.write("prepare.sh", "#!/bin/sh\ntouch ../built\n");
  repo.fails();
  repo.ok(`borg run -- ${step}; ${JOB}; rm ../built`);
  repo.fails();
  return repo;
}

function refused(repo, cause, script = "borg fix --yes") {
  const before = repo.ok("git diff; git status --short");
  expect(repo.sh(script)).toMatchObject({ status: 1, err: expect.stringContaining(cause) });
  expect(repo.ok("git diff; git status --short")).toBe(before);
}

test("--yes applies the patch from any folder, reruns and counts one success", () => {
  const repo = failingAgain();
  expect(repo.ok("mkdir sub; cd sub; borg fix --yes")).toContain("+ok");
  expect([repo.read("state"), repo.scar().successes]).toEqual(["ok\n", 2]);
  refused(repo, "has passed since");
});

test("a command is rerun with its environment", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`RATES='a b' ${JOB}`);
  repo.fails();
  repo.ok("borg fix --yes");
  expect(repo.scar()).toMatchObject({ fix_cmd: "RATES='a b' ./job.sh", successes: 2 });
});

test.each([
  ["the first time", ""],
  ["when it was repeated", `${JOB};`],
])("a variable that the failure had %s must be there for the rerun", (_, first) => {
  const repo = new Repository();
  repo.teach();
  repo.fails(`${first} TARGET=staging ${JOB}`);
  refused(repo, "another value of TARGET");
  repo.ok("TARGET=staging borg fix --yes");
});

test("a setting is added to the command that failed, with its own settings and tests", () => {
  const repo = new Repository();
  repo.write("../bin/pytest", '#!/bin/sh\necho "$@" $MODE >../ran; exec ./job.sh\n');
  repo.fails("borg run -- pytest a.py");
  repo.ok("RATES=1 borg run -- pytest a.py");
  repo.fails("borg run -c 'MODE=fast pytest b.py'");
  expect(repo.sh("borg fix --yes")).toMatchObject({ status: 0, err: "" });
  expect([repo.read("../ran"), repo.scar().successes]).toEqual(["b.py fast\n", 2]);
});

test("a flag is added to today's command, with today's tests and output file", () => {
  const repo = new Repository();
  repo.write("../bin/pytest", '#!/bin/sh\necho "$@" >../ran; exec ./job.sh "$1"\n');
  repo.fails("borg run -- pytest a.py");
  repo.ok("borg run -c 'pytest --seed a.py > ../first.log'");
  repo.fails("rm ../first.log; borg run -- pytest b.py");
  expect(repo.sh("borg fix --yes")).toMatchObject({ status: 0, err: "" });
  expect([repo.read("../ran"), repo.exists("../first.log")]).toEqual(["--seed b.py\n", false]);
});

test("only what mattered is applied", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`for n in 1 2 3 4; do echo x=1 >other$n.py; done; echo ok >state; ${JOB}; git checkout -q .; git clean -qf`);
  repo.fails();
  repo.ok("borg fix --yes");
  expect(repo.ok("git status --short")).toBe(" M state\n");
});

test("a patch applies where its lines have moved to", () => {
  const repo = new Repository();
  repo.write("job.sh", "#!/bin/sh\ngrep -qx ok state || { echo 'Error: the rates table is empty'; exit 1; }\n");
  repo.teach();
  repo.write("state", "first\nthe rates table is empty\nlast\n");
  repo.fails();
  repo.ok("borg fix --yes");
  expect(repo.read("state")).toBe("first\nok\nlast\n");
});

test("a lockfile that the step writes is not in its way", () => {
  const repo = new Repository();
  repo.write("job.sh", GATE);
  repo.write("../bin/npm", "#!/bin/sh\ntouch ../built; echo $$ >package-lock.json\n");
  repo.fails();
  repo.ok(`borg run npm install; ${JOB}; rm ../built; echo other >package-lock.json`);
  repo.fails();
  repo.ok("borg fix --yes");
  expect(repo.scar()).toMatchObject({ fix_steps: ["npm install"], fix_edits: [], successes: 2 });
});

test("a fix that lengthens the PATH never stores all of it", () => {
  const repo = new Repository();
  repo.env.PATH += ":/opt/private-folder";
  repo.write("job.sh", "#!/bin/sh\nseeder || exit 1\n");
  repo.write("tools/seeder", "#!/bin/sh\n");
  repo.fails();
  repo.ok(`borg run -- env PATH=tools:$PATH ./job.sh`);
  repo.fails();
  repo.ok("borg fix --yes");
  expect(repo.scar()).toMatchObject({ fix_cmd: "PATH=tools:$PATH ./job.sh", successes: 2 });
  expect(repo.stored()).not.toContain("private-folder");
});

test("a rerun that fails differently says so, and is no miss", () => {
  const repo = failingAgain();
  repo.ok("echo 'echo Error: the disk is full >&2; exit 5' >>job.sh");
  const err = expect.stringContaining('it now fails differently, with "Error: the disk is full"');
  expect(repo.sh("borg fix --yes")).toMatchObject({ status: 5, err });
  expect(repo.scar().misses).toBe(0);
});

test("a fix that does not help is a miss, and exits as the rerun did", () => {
  const repo = failingAgain();
  repo.write("job.sh", "#!/bin/sh\necho 'Error: the rates table is empty'; exit 4\n");
  expect(repo.sh("borg fix --yes")).toMatchObject({ status: 4, err: expect.stringContaining("it still fails") });
  expect(repo.scar()).toMatchObject({ successes: 1, misses: 1 });
});

test.each([
  ["y\n", 0, "ok\n"],
  ["\n", 1, "the rates table is empty\n"],
])("at a terminal it asks: %j", async (answer, status, state) => {
  const repo = failingAgain();
  expect([(await repo.terminal("borg fix", [["[y/N]", answer]])).status, repo.read("state")]).toEqual([status, state]);
});

test("a yes on a pipe is no yes", () => refused(failingAgain(), "--yes", "echo y | borg fix"));

test("another session's failure is not this one's", () =>
  refused(failingAgain(), "nothing has failed", "BORG_SESSION_ID=second borg fix --yes"));

test("--yes covers a well-known build step", () => {
  const repo = fixedByStep("make");
  repo.ok("borg fix --yes");
  expect(repo.scar().successes).toBe(2);
});

test("any other step needs a terminal, even with --yes", async () => {
  const repo = fixedByStep("./prepare.sh");
  refused(repo, "needs a yes at a terminal");
  expect(repo.exists("../built")).toBe(false);
  expect((await repo.terminal("borg fix --yes", [["[y/N]", "y\n"]])).status).toBe(0);
});

test("so does an imported fix", () => {
  const repo = failingAgain();
  repo.ok("borg export >../all; borg forget --all; borg import ../all");
  repo.fails();
  refused(repo, "imported");
});

test("so does a fix that was learned under a command that does something else", () => {
  const repo = new Repository();
  repo.ok(`${JOB} a.csv; ${JOB} --seed a.csv`);
  repo.fails(`${JOB} b.csv`);
  refused(repo, "another command");
});

test("so does another program in the failed one's place", () => {
  const repo = new Repository();
  repo.write("../bin/pytest", "#!/bin/sh\nexec ./job.sh\n");
  repo.write("runtests.sh", "#!/bin/sh\n");
  repo.ok("borg run pytest a.py; borg run ./runtests.sh a.py");
  repo.fails("borg run pytest b.py");
  refused(repo, "`./runtests.sh b.py` is another command");
});

test("a patch that no longer applies changes nothing", () => {
  const repo = failingAgain();
  repo.state("the rates table is empty ");
  repo.fails();
  refused(repo, "no longer applies");
});

test.each([
  ["cut", `seq 9000 >rates.py; echo ok >state; ${JOB}; rm rates.py`],
  ["masked", `echo 'password = "s3cr3t-value"' >rates.py; echo ok >state; ${JOB}; rm rates.py`],
  ["masked secret", `RATES=ghp_${"a1B2c3".repeat(6)} ${JOB}`],
  ["only a note", "borg note last 'ask for access'"],
])("a fix that is %s is never run", (cause, fix) => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`${fix}; git checkout -q state`);
  repo.fails();
  refused(repo, cause);
});

test("nor is a lead", () => {
  const repo = new Repository();
  repo.state("fetching rates timed out");
  repo.fails();
  repo.ok(`${JOB} --seed`);
  repo.state("sending taxes timed out");
  expect(repo.fails()).toContain("lead");
  refused(repo, "only a lead");
});

test("a patch that git cannot write to its end is taken back", () => {
  const repo = new Repository();
  repo.write("zone", `${"a line\n".repeat(20_000)}old\n`);
  repo.state("state and zone disagree");
  repo.commit();
  repo.fails();
  repo.ok(`echo ok >state; perl -pi -e s/old/new/ zone; ${JOB}; git checkout -q .`);
  repo.fails();
  // Only git is under the limit on a file's size.
  repo.write("../bin/git", `#!/bin/sh\ntrap '' XFSZ; ulimit -f 16\nexec ${Bun.which("git")} "$@"\n`);
  expect(repo.sh("borg fix --yes").err).toContain("nothing was changed: git apply");
  expect(repo.ok("rm ../bin/git; git status --short")).toBe("");
});

describe("--yes never aims the rerun elsewhere", () => {
  /** The job passes for production, or once ../ready exists, and notes how it was run. */
  function aimed(failing, passing, today = failing) {
    const repo = new Repository();
    repo.write(
      "job.sh",
      '#!/bin/sh\ncase "$* $TARGET$RATES" in *production*|*eu) cat >../ran;; *) echo "Error: no route to the depot"; exit 1;; esac\n',
    );
    repo.commit();
    repo.ok(`${failing}; ${passing} </dev/null; rm ../ran`);
    expect(repo.fails(today)).toContain("was hit before");
    return repo;
  }

  test.each([
    ["a flag's value", `${JOB} --env staging`, `${JOB} --env production`, "changes or drops `staging`"],
    ["a flag given again", `${JOB} --env=staging`, `${JOB} --env=staging --env=production`, "changes or drops"],
    ["a variable's value", `TARGET=staging ${JOB}`, `TARGET=production ${JOB}`, "changes the TARGET"],
  ])("by %s", (_, failing, passing, cause) => {
    const repo = aimed(failing, passing);
    refused(repo, cause, "TARGET=staging borg fix --yes");
    expect(repo.exists("../ran")).toBe(false);
  });

  test.if(process.platform === "linux")("or loses a file that was its input", () => {
    const repo = aimed(JOB, `RATES=eu ${JOB}`, `${JOB} <state; exit`);
    repo.ok("borg fix --yes");
    expect(repo.read("../ran")).toBe(repo.read("state"));
  });

  test("by losing one of many variables", () => {
    const repo = aimed(JOB, `RATES=eu ${JOB}`, `A1=1 A2=1 A3=1 A4=1 A5=1 DRY_RUN=1 ${JOB}`);
    refused(repo, "DRY_RUN");
  });

  test.each([
    ["a pipe", `echo all | ${JOB}`],
    ["a pipe in its line", "borg run -c 'echo all | ./job.sh'"],
    ["a here-document", "borg run -c './job.sh <<END\nall\nEND'"],
  ])("by losing %s", (_, today) => refused(aimed(JOB, `RATES=eu ${JOB}`, today), "had input"));
});

test("a pipe that is empty and closed is no input", () => {
  const repo = fixedByStep("make");
  repo.fails(`{ sleep 0.2; ${JOB} <&3; } 3< <(true)`);
  repo.ok("borg fix --yes");
});

test.each([
  ["ZeroDivisionError: division by zero", "an error in rows.py"],
  ["KeyError: 'rates'", "does not name rows.py"],
])("a patch goes only to the file that the error names: %s", (error, cause) => {
  const repo = new Repository();
  const raised = (file) => `Traceback (most recent call last):\n  File "${file}", line 3, in load\n${error}\n`;
  repo.write("job.sh", "#!/bin/sh\n[ ! -e ../says ] || { cat ../says; exit 1; }\n");
  for (const file of ["rows.py", "pkg/rows.py"]) repo.write(file, "a = 1\n");
  repo.commit();
  repo.write("../says", raised("rows.py"));
  repo.ok(`${JOB}; echo b = 2 >>rows.py; rm ../says; ${JOB}; git checkout -q .`);
  repo.write("../says", raised("pkg/rows.py"));
  repo.fails();
  refused(repo, cause);
});

describe("--print", () => {
  test("gives one line that does the fix and leaves the shell where it was, and runs nothing", () => {
    const repo = fixedByStep("./prepare.sh");
    const line = repo.ok("mkdir sub; cd sub; borg fix --print");
    expect([line, repo.exists("../built")]).toEqual(["(cd .. && ./prepare.sh && ./job.sh)\n", false]);
    expect(repo.ok(`cd sub; ${line}basename $PWD`)).toBe("sub\n");
    expect(repo.ok("borg fix --print")).toBe("./prepare.sh && ./job.sh\n");
    expect(repo.ok("cd sub; BORG_SHELL=fish borg fix --print")).toBe("sh -c 'cd .. && ./prepare.sh && ./job.sh'\n");
  });

  test("leaves a patch to be shown and asked about", () =>
    expect(failingAgain().ok("borg fix --print")).toBe("borg fix\n"));

  test("prints nothing where no fix is known", () => {
    const repo = new Repository();
    repo.fails();
    expect(repo.sh("borg fix --print")).toMatchObject({ status: 1, out: "" });
  });
});
