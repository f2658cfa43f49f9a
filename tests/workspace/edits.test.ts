import { expect, test } from "bun:test";
import { JOB, Repository } from "../world.ts";

/** The scar that a script's changes leave, where the job needs `ok` in some file. */
function scarAfter(repo, file, script = `echo ok >${file}`) {
  repo.write("job.sh", `#!/bin/bash\ngrep -qs ok ${file} || { echo 'Error: no rates'; exit 1; }\n`);
  repo.ok("git commit -qm job job.sh");
  repo.fails();
  repo.ok(`sleep 0.02; ${script}; sleep 0.02; ${JOB}`);
  return repo.json(`borg show ${repo.scar().id} --json`);
}

test.each(["--skip-worktree", "--assume-unchanged"])("an edit under %s is seen", (flag) => {
  const repo = new Repository();
  repo.ok(`git update-index ${flag} state .gitignore`);
  expect(scarAfter(repo, "state")).toMatchObject({ fix_edits: ["state"], patch: expect.stringContaining("+ok") });
});

test.each([
  ["a submodule", "git -c protocol.file.allow=always submodule -q add ../rates rates; git commit -qm rates"],
  ["a repository of its own", "git clone -q ../rates rates"],
])("an edit in %s is known by name", (_, add) => {
  const repo = new Repository();
  repo.ok(`git init -q ../rates; (cd ../rates; echo no >table; git add .; git commit -qm table); ${add}`);
  expect(scarAfter(repo, "rates/table")).toMatchObject({ fix_edits: ["rates/table"], patch_gap: "withheld" });
});

test.if(process.platform === "linux")("an edit to a name that is not UTF-8 is known by name", () => {
  const repo = new Repository();
  repo.ok("echo no >$'caf\\xe9'");
  repo.commit();
  expect(scarAfter(repo, "$'caf\\xe9'").fix_edits).toEqual(["caf\\351"]);
});

test("modes that git ignores are no part of a patch", () => {
  const repo = new Repository();
  repo.ok("git config core.fileMode false; chmod +x state");
  expect(scarAfter(repo, "state").patch).not.toContain("mode");
});

test("what a sparse checkout leaves out has not been deleted", () => {
  const repo = new Repository();
  repo.write("far/file", "one\n");
  repo.commit();
  repo.ok("git sparse-checkout set near");
  const commitFar =
    "git update-index --cacheinfo 100644,$(git rev-parse HEAD:state),far/file; git update-index --skip-worktree far/file; git commit -qm far";
  const { id, fix_edits } = scarAfter(repo, "state", `${commitFar}; echo ok >state`);
  expect([fix_edits, repo.ok(`borg show ${id}`).includes("far/file")]).toEqual([["state"], false]);
});

test("new source is copied, and any other new file is known by name", () => {
  expect(scarAfter(new Repository(), "rates.py").patch).toContain("+ok");
  const other = scarAfter(new Repository(), "rates.json");
  expect([other.fix_edits, other.patch_gap, other.patch.includes("+ok")]).toEqual([["rates.json"], "withheld", false]);
});

const FILTER = "echo 'state filter=cipher' >.gitattributes; git config filter.cipher.clean 'tr a-z n-za-m'";

test("a file under a filter is never copied", () => {
  const repo = new Repository();
  repo.ok(FILTER);
  repo.commit();
  expect(scarAfter(repo, "state", "echo ok marmalade >state").fix_edits).toEqual(["state"]);
  expect(repo.stored()).not.toContain("marmalade");
});

test("a patch from before a filter is neither shared nor applied", () => {
  const repo = new Repository();
  const { id } = scarAfter(repo, "state", "echo ok marmalade >state");
  repo.ok(`git checkout -q state; echo 'state filter=cipher' >.gitattributes; borg share ${id}`);
  expect(repo.read(".borg/scars.jsonl")).not.toContain("marmalade");
  repo.fails();
  expect(repo.sh("borg fix --yes").err).toContain("under a git filter");
});

test("a hook's variables are no fix, and do not steer borg's git", () => {
  const repo = new Repository();
  repo.write(".git/hooks/pre-commit", `#!/bin/sh\n${JOB}\n`);
  repo.fails();
  repo.state("ok");
  repo.ok("git -c core.pager=cat commit -qm rates state");
  const { id, fix_edits } = repo.scar();
  expect(fix_edits).toEqual(["state"]);
  expect(repo.ok(`borg show ${id}`)).not.toMatch(/GIT_|PATH/);
});

test("a patch to a name that is not ASCII applies, and survives sharing", () => {
  const repo = new Repository();
  const { id } = scarAfter(repo, "café.py");
  repo.ok(`borg share ${id}; rm -r café.py ../store`);
  expect(repo.json(`borg show ${repo.scar().id} --json`)).toMatchObject({ patch: expect.stringContaining("+ok") });
  repo.write("../patch", repo.json(`borg show ${repo.scar().id} --json`).patch);
  expect(repo.ok("git apply ../patch; cat café.py")).toBe("ok\n");
});
