import { describe, expect, test } from "bun:test";
import { JOB } from "../../world.ts";
import { BUILD, cure, FILE, linesOf, NO_TABLE, project } from "./team.ts";

describe("the suggestion", () => {
  function withRemote() {
    const repo = project();
    repo.ok("git remote add origin ../remote");
    return repo;
  }

  test("comes once, at the second cure, and can be pasted", () => {
    const repo = withRemote();
    const said = [1, 2, 3].map(() => cure(repo));
    expect(said).toEqual([
      "",
      `↳ borg team: this fix has worked twice; \`borg share ${repo.scar().id}\` tells your team.\n`,
      "",
    ]);
    expect(repo.exists(".borg")).toBe(false);
  });

  test("is all that a terminal hears of a fix that works again", async () => {
    const repo = withRemote();
    const round = `${BUILD} 2>/dev/null; borg run -- ./tariffs.sh; ${BUILD}; rm made;`;
    const { shown } = await repo.terminal(round.repeat(3));
    expect(shown.match(/↳ borg \w+/g)).toEqual(["↳ borg learned", "↳ borg team"]);
  });

  test.each(["BORG_QUIET=1", "CI=true", "CLAUDECODE=1"])(
    "is kept for a person who would see it, under %s",
    (setting) => {
      const repo = withRemote();
      expect([cure(repo), cure(repo, "./tariffs.sh", setting), cure(repo)]).toEqual([
        "",
        "",
        expect.stringContaining("borg share"),
      ]);
    },
  );

  test.each([
    ["without a remote", "git remote remove origin"],
    ["for what is shared", "borg share --all"],
  ])("is not made %s", (_, change) => {
    const repo = withRemote();
    cure(repo);
    repo.ok(change);
    expect(cure(repo)).toBe("");
  });
});

describe("autoShare", () => {
  function willing() {
    const repo = project();
    repo.settings({ autoShare: true });
    repo.write(".borg/config.jsonc", "{}");
    repo.commit();
    return repo;
  }

  test("writes a fix that has worked twice, says so, stages nothing, and does not undo an unshare", () => {
    const repo = willing();
    expect([cure(repo), repo.exists(FILE)]).toEqual(["", false]);
    expect(cure(repo)).toContain(FILE);
    expect([linesOf(repo).length, repo.ok("git diff --cached --name-only")]).toEqual([1, ""]);
    repo.ok(`borg unshare ${repo.scar().id}`);
    expect([cure(repo), repo.read(FILE)]).toEqual(["", ""]);
  });

  test("does not take make's stars for a mask", () => {
    const repo = willing();
    repo.write("../bin/tally", "#!/bin/sh\nexec make -s\n");
    repo.write("Makefile", "all: made\n");
    repo.commit();
    cure(repo);
    cure(repo);
    expect(linesOf(repo)).toMatchObject([{ error_line: expect.stringContaining("No rule") }]);
  });

  test("shares what an agent has proved", () => {
    const repo = willing();
    cure(repo);
    repo.fails(BUILD);
    repo.ok("borg run -- ./tariffs.sh");
    const event = { session_id: "a", cwd: repo.cwd, hook_event_name: "PostToolUse", tool_name: "Bash" };
    repo.ok(
      "borg hook claude",
      JSON.stringify({ ...event, tool_input: { command: "tally" }, tool_response: { stdout: "" } }),
    );
    expect(linesOf(repo)).toMatchObject([{ error_line: NO_TABLE }]);
  });

  test.each([
    ["a patch", (repo) => repo.teach()],
    ["a masked secret", (repo) => repo.ok(`${JOB}; ${JOB} --seed --password hunter2hunter2`)],
    ["a home folder", (repo) => repo.ok(`${JOB}; ${JOB} --seed ${repo.home}/rates`)],
    ["what works only here", (repo) => repo.ok(`${JOB}; RATES=/tmp/mine/rates ${JOB}`)],
  ])("never shares %s", (_, teach) => {
    const repo = willing();
    teach(repo);
    teach(repo);
    expect([repo.scar().successes, repo.exists(FILE)]).toEqual([2, false]);
  });

  test.each([
    ["in a repository without .borg", "git rm -qr .borg"],
    ["in the middle of a rebase or a bisection", "git checkout -q --detach"],
    ["on a repository's word", "mv ~/.config/borg-scars/config.jsonc .borg"],
    ["through a link", "git rm -qr .borg; ln -s ../home .borg"],
  ])("writes nothing %s", (_, change) => {
    const repo = willing();
    repo.ok(change);
    repo.commit();
    cure(repo);
    cure(repo);
    expect([repo.scar().successes, repo.exists(FILE)]).toEqual([2, false]);
  });
});
