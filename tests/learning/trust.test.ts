import { describe, expect, test } from "bun:test";
import { JOB, Repository } from "../world.ts";

const count = (repo) => [repo.scar().successes, repo.scar().misses];
const gate = (error) => `#!/bin/sh\n[ -e ../open ] || [ "$1" = --patient ] || { echo "${error}"; exit 1; }\n`;
const ALWAYS = "#!/bin/sh\necho 'Error: the rates table is empty'; exit 1\n";

describe("counts", () => {
  test("a followed command misses once a session, degrades, and earns its way back", () => {
    const repo = new Repository();
    repo.fails();
    repo.ok(`${JOB} --seed`);
    repo.write("job.sh", ALWAYS);
    for (const session of ["a", "a", "b", "c"]) repo.fails(`BORG_SESSION_ID=${session} ${JOB} --seed`);
    expect([count(repo), repo.fails() !== ""]).toEqual([[1, 3], true]);
    repo.fails(`${JOB} --seed`);
    expect([repo.scar().degraded, repo.fails(), repo.ok("borg brief")]).toEqual([true, "", ""]);
    repo.ok(`borg outcome ${repo.scar().id} applied`);
    expect(repo.fails()).toContain("--seed");
  });

  test("a success keeps the misses", () => {
    const repo = new Repository();
    repo.teach();
    for (const session of ["a", "b"]) repo.ok(`BORG_SESSION_ID=${session} borg outcome ${repo.scar().id} failed`);
    repo.teach();
    expect(count(repo)).toEqual([2, 2]);
  });

  test("an edit misses when its patch is present", () => {
    const repo = new Repository();
    repo.teach();
    repo.write("job.sh", ALWAYS);
    repo.fails();
    expect(count(repo)).toEqual([1, 0]);
    repo.fails(`echo ok >state; ${JOB}`);
    expect(count(repo)).toEqual([1, 1]);
  });

  test("a step misses when it was run and the error stayed", () => {
    const repo = new Repository();
    repo.write("job.sh", gate("Error: the rates table is empty"));
    repo.write("seed.sh", "#!/bin/sh\ntouch ../open\n");
    repo.fails();
    repo.ok(`borg run ./seed.sh; ${JOB}; rm ../open`);
    repo.fails();
    repo.fails(`borg run ./seed.sh; rm ../open; ${JOB}`);
    expect(count(repo)).toEqual([1, 1]);
  });

  test.each([
    ["declared after the pass", `${JOB} --seed; borg outcome last applied`],
    ["declared before the pass", `borg outcome last applied; ${JOB} --seed`],
    ["declared twice", "borg outcome last applied; borg outcome last applied"],
  ])("one fail-to-pass counts once: %s", (_, script) => {
    const repo = new Repository();
    repo.fails();
    repo.ok(`${JOB} --seed`);
    repo.fails();
    repo.ok(script);
    expect(count(repo)).toEqual([2, 0]);
  });

  test("declared outcomes: failed is a miss, ignored nothing", () => {
    const repo = new Repository();
    repo.teach();
    repo.fails();
    repo.ok("borg outcome last ignored; borg outcome last failed; borg outcome last failed");
    expect(count(repo)).toEqual([1, 1]);
  });
});

describe("leads", () => {
  test("an error that passed on two plain reruns is called flaky", () => {
    const repo = new Repository();
    repo.write("job.sh", gate("Error: worker died"));
    const hints = [1, 2, 3].map(() => repo.fails(`rm -f ../open; ${JOB}; s=$?; touch ../open; ${JOB}; exit $s`));
    expect(hints).toEqual([
      "",
      "",
      '↳ borg lead: "Error: worker died" looks flaky; it passed on a plain rerun 2 times.',
    ]);
    expect(repo.records()).toEqual([]);
  });

  test("a missing module is never flaky", () => {
    const repo = new Repository();
    repo.write("job.sh", gate("ModuleNotFoundError: No module named 'rates'"));
    for (const _ of [1, 2]) repo.ok(`rm -f ../open; ${JOB}; touch ../open; ${JOB}`);
    expect(repo.fails(`rm ../open; ${JOB}`)).toBe("");
  });

  test.each([
    ["Error: fetching $(cat state) timed out", expect.stringMatching(/^↳ borg lead: weaker.*\(timeout\).*--patient/)],
    ["Error: Cannot find module '$(cat state)'", ""],
  ])("a class lead only where the class decides the fix: %s", (error, hint) => {
    const repo = new Repository();
    repo.write("job.sh", gate(error));
    repo.state("rates");
    repo.fails();
    repo.ok(`${JOB} --patient`);
    repo.state("taxes");
    expect(repo.fails()).toEqual(hint);
  });

  test.each([
    [
      "a step that needs none of its files",
      "borg run -- ratesd start",
      expect.stringMatching(/lead:.*\(shop\).*ratesd start/),
    ],
    ["its own script", "borg run -- ./start.sh", ""],
    ["an edit", "touch ratesd.conf; ratesd", ""],
    ["a make target", "echo 'up: ; @ratesd' >../up.mk; MAKEFILES=../up.mk borg run -- make up", ""],
    ["a plainly named file", "borg run -- chmod u+r state; ratesd", ""],
  ])("from another repository: %s", (_, fix, hint) => {
    const repo = new Repository();
    repo.write("job.sh", gate("Error: ratesd is not running"));
    for (const path of ["start.sh", "../bin/ratesd"]) repo.write(path, "#!/bin/sh\ntouch ../open\n");
    repo.fails();
    repo.ok(`${fix}; ${JOB}; rm ../open; mkdir ../other; cp job.sh ../other; git init -q ../other`);
    expect(repo.fails(`cd ../other; ${JOB}`)).toEqual(hint);
  });
});
