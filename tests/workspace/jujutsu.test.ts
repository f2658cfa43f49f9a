import { expect, test } from "bun:test";
import { JOB, Repository } from "../world.ts";

/** What Jujutsu does to a colocated repository: HEAD is detached, and the reflog always says the same. */
const AS_JJ = "GIT_REFLOG_ACTION='export from jj' git checkout -q --detach";

test("a Jujutsu workspace without git has one memory for all its folders", () => {
  const repo = new Repository();
  repo.ok("rm -rf .git; mkdir -p .jj/repo a/b/c/d; cd a/b/c/d; borg run -- ../../../../job.sh || :");
  repo.ok("cd a/b/c/d; borg run -- ../../../../job.sh --seed");
  expect(repo.fails()).toContain("--seed");
});

test("what another change brings is no edit, and is put down to no branch", () => {
  const repo = new Repository();
  repo.ok("git checkout -q -b rates; echo ok >state; GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -qam rates");
  repo.ok(`${AS_JJ} main`);
  repo.fails();
  repo.ok(`${AS_JJ} rates; ${JOB}`);
  expect(repo.scar().fix_edits).toEqual([]);
  const shown = repo.ok(`borg show ${repo.scar().id}`);
  expect(shown).toContain("moving to another change");
  expect(shown).not.toContain("branch");
});

test("an edit that Jujutsu has committed is still an edit", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`echo ok >state; git add state; ${AS_JJ} $(git commit-tree -p HEAD -m rates $(git write-tree)); ${JOB}`);
  expect(repo.scar().fix_edits).toEqual(["state"]);
  expect(repo.ok(`borg show ${repo.scar().id}`)).not.toContain("moving");
});
