import { expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../world.ts";

const HIT = `↳ borg scar: "${ERROR}" was hit before; `;

/** The scar of a failure, then `between`, then a pass. */
function learn(between, before = ":") {
  const repo = new Repository();
  repo.ok(before);
  repo.fails();
  repo.ok(`${between}; ${JOB}`);
  const scar = repo.json(`borg show --json ${repo.scar().id}`);
  return { repo, scar, edits: scar.episodes[0].edits };
}

test("an edit is recalled, in another worktree too", () => {
  const repo = new Repository();
  repo.teach();
  repo.ok("git worktree add -q ../second");
  expect(repo.fails(`cd ../second; ${JOB}`)).toBe(`${HIT}it passed after editing state.`);
});

test.each([
  ["a new, a deleted and an odd file", "echo x >'né w\"q'; rm old; echo ok >state", ['né w"q', "old", "state"]],
  ["a commit in between", "echo ok >state; git commit -qam fix", ["state"]],
  ["an amended commit", "echo ok >state; git commit -qa --amend -m fix", ["state"]],
  ["a staged edit", "echo ok >state; git add state", ["state"]],
  ["a rename", "git mv old new; echo ok >state", ["new", "old", "state"]],
  ["a mode", "chmod +x old; echo ok >state", ["old", "state"]],
  ["an undone edit and a touch", "echo y >old; git checkout -q old; touch job.sh; echo ok >state", ["state"]],
  ["a dirty file that stays as it is", "echo ok >state; git add -A; git commit -qm all", ["state"]],
  ["a dirty file that changes again", "echo again >>dirty; echo ok >state", ["dirty", "state"]],
  ["a dirty file that is rewritten the same", "echo draft >dirty; echo ok >state", ["state"]],
  ["an editor's litter", "touch .state.swp state~; echo ok >state", ["state"]],
  ["an ignored settings file", "echo A=2 >.env; echo ok >state", [".env", "state"]],
])("edits: %s", (_, between, expected) => {
  const { edits } = learn(between, "echo x >old; git add old; git commit -qm old; echo draft >dirty; echo A=1 >.env");
  expect(edits.toSorted()).toEqual(expected);
});

test("a stash that brings the file back is an edit", () => {
  const { scar } = learn("git stash -q", "echo ok >state; git commit -qam good; echo the rates table is empty >state");
  expect(scar.fix_edits).toEqual(["state"]);
});

test("what the command itself writes is no edit", () => {
  const { edits } = learn(
    "echo ok >state",
    "sed -i.bak '1a\\\ndate +%s%N >report; echo $$ >>tracked\n' job.sh; touch tracked; git add -A; git commit -qm x",
  );
  expect(edits).toEqual(["state"]);
});

test("a branch switch is named instead of its files", () => {
  const { repo } = learn(
    "git switch -q mended",
    "git switch -qc mended; echo ok >state; git commit -qam ok; git switch -q main",
  );
  expect(repo.fails(`git switch -q main; ${JOB}`)).toBe(`${HIT}it passed after switching to branch mended.`);
});

test("so is a pull", () => {
  const upstream = "git clone -q . ../up; (cd ../up; echo ok >state; git commit -qam ok)";
  expect(learn("git pull -q ../up main", upstream).scar).toMatchObject({ fix_edits: [], fix_moved: "a git pull" });
});

test("among more edits than an episode lists, the one that the output names is kept", () => {
  const repo = new Repository();
  repo.write("job.sh", "#!/bin/sh\n[ -e conf/rates.ini ] || { echo 'Error: cannot open conf/rates.ini'; exit 1; }\n");
  repo.fails();
  repo.ok(`mkdir conf; touch conf/rates.ini; for i in $(seq 25); do echo x >f$i; done; ${JOB}`);
  expect(repo.scar().fix_edits).toEqual(["conf/rates.ini"]);
});

test("the patch is against the failing state, and a large one beside it takes no room", () => {
  const { repo, scar } = learn("seq 9000 >aa.py; echo ok >state");
  expect(scar).toMatchObject({
    patch: expect.stringMatching(/^diff.*state\n(?:.*\n){3}-the rates table is empty\n\+ok\n$/),
    patch_gap: null,
  });
  expect(repo.ok(`borg show ${scar.id}`)).toContain("(aa.py: the patch was cut)");
  expect(repo.stored().length).toBeLessThan(16 * 1024);
});

test("copies of dirty files leave the disk when the failure closes", () => {
  const repo = new Repository();
  repo.write("draft.md", "words of a draft");
  repo.fails();
  expect(repo.stored()).toContain("words of a draft");
  repo.ok(`${JOB} --seed`);
  expect(repo.stored()).not.toContain("words of a draft");
});

test.each([
  ["outside git", (repo) => repo.ok("rm -rf .git")],
  ["past git's time budget", (repo) => repo.settings({ gitBudgetMs: 0 })],
])("%s, an edit is unknown: it teaches neither a scar nor a flake, and the rest works", (_, prepare) => {
  const repo = new Repository();
  prepare(repo);
  repo.teach();
  repo.teach();
  expect(repo.fails()).toBe("");
  repo.ok(`RATES=1 ${JOB}`);
  expect(repo.fails()).toBe(`${HIT}\`RATES=1 ./job.sh\` passed.`);
});

test("borg leaves .git as it is, and runs none of its hooks", () => {
  const repo = new Repository();
  repo.write("monitor.sh", "#!/bin/sh\ntouch ../ran\n");
  repo.ok("git config core.fsmonitor ./monitor.sh; touch -t 200101010000 state");
  const sums = () => repo.ok("find .git -type f | sort | xargs cksum");
  const before = sums();
  repo.teach();
  expect([sums(), repo.exists("../ran")]).toEqual([before, false]);
});

test("an edit to cure a compiler's error is only offered in the same file", () => {
  const repo = new Repository();
  repo.write(
    "job.sh",
    "#!/bin/sh\n[ \"$(cat state)\" = ok ] || { echo \"$(cat state):3:1: error: expected ';' before '}' token\"; exit 1; }\n",
  );
  repo.teach("rates.c");
  expect(repo.fails()).toContain("editing state");
  repo.write("job.sh", "#!/bin/sh\necho \"taxes.c:3:1: error: expected ';' before '}' token\"; exit 1\n");
  expect(repo.fails()).toBe("");
});

test.each(["echo ok | tee state && ./job.sh", "python3 - <<END\nopen('state', 'w').write('ok')\nEND\n./job.sh"])(
  "an edit on the passing line counts, but not what the job then writes: %j",
  (line) => {
    const repo = new Repository();
    repo.ok("echo 'date >>report.txt' >>job.sh");
    repo.commit();
    repo.fails();
    repo.ok('borg run -c "$(cat)"', line);
    expect(repo.scar()).toMatchObject({ fix_edits: ["state"], fix_steps: [] });
  },
);
