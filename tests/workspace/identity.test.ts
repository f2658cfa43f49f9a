import { expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../world.ts";

test.each([
  ["a clone", "git clone -q . ../copy; cd ../copy"],
  ["a shallow clone", "git commit -q --allow-empty -m more; git clone -q --depth 1 file://$PWD ../copy; cd ../copy"],
  ["a subfolder", "mkdir sub; cp job.sh state sub; cd sub"],
  [
    "a moved folder with a new remote",
    "git remote add origin https://example.com/shop; mv ../shop ../moved; cd ../moved",
  ],
  ["a link to it", "ln -s shop ../link; cd ../link"],
])("%s shares the memory", (_, go) => {
  const repo = new Repository();
  repo.teach();
  expect(repo.fails(`${go}; ${JOB}`)).toContain(ERROR);
});

test("an unrelated repository of the same name does not", () => {
  const repo = new Repository();
  repo.teach();
  const twin =
    "mkdir -p ../b/shop; cp job.sh state ../b/shop; cd ../b/shop; git init -q; git add -A; git commit -qm other";
  expect(repo.fails(`${twin}; ${JOB}`)).toBe("");
  expect(repo.json("cd ../b/shop; borg list --json")).toEqual([]);
  expect(repo.json("cd ../b/shop; borg list --all --json")).toHaveLength(1);
});

test("what was learned before the first commit reaches a later clone", () => {
  const repo = new Repository();
  repo.ok("rm -rf .git; git init -q");
  repo.teach();
  repo.commit();
  expect(repo.fails(`git clone -q . ../copy; cd ../copy; ${JOB}`)).toContain(ERROR);
});

test("a plain folder keeps its memory after git init", () => {
  const repo = new Repository();
  repo.ok("rm -rf .git");
  repo.fails();
  repo.ok(`${JOB} --seed; git init -q`);
  expect(repo.fails()).toContain("scar: ");
});
