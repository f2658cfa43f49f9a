import { expect, test } from "bun:test";
import { Repository } from "../../world.ts";
import { call, exec, FAILS, PATCH, rollout, SEEDED, session, writeRollout } from "./sessions.ts";

const PASSES = ["./job.sh", 0, ""];
const PATCHED = "Success. Updated the following files:\nM state\n";

function patchedIn(repo, cwd, git) {
  const input = PATCH.replace("File: state", `File: ${cwd}/state`);
  writeRollout(repo, rollout({ cwd, git }, [exec(FAILS), call("apply_patch", "p", { input }, PATCHED), exec(PASSES)]));
}

test.each([".claude/worktrees/rates", ".worktrees/feature/rates", "trees/rates"])(
  "an edit in the removed worktree %s is one of the checkout",
  (folder) => {
    const repo = new Repository();
    patchedIn(repo, `${repo.cwd}/${folder}`);
    repo.ok("cd /; borg learn");
    expect(repo.scar().fix_edits).toEqual(["state"]);
  },
);

test("a worktree elsewhere is known by its commit, its remote, or git's list", () => {
  const origins = [
    (repo) => ({ commit_hash: repo.ok("git rev-parse HEAD").trim() }),
    (repo) => {
      repo.ok("git remote add origin git@example.com:acme/shop.git");
      return { commit_hash: "a".repeat(40), repository_url: "https://me:w1nterGreen42@example.com/Acme/shop" };
    },
    (repo) => void repo.ok("git worktree add -q ../trees/a1/rates; rm -r ../trees"),
  ];
  for (const originOf of origins) {
    const repo = new Repository();
    patchedIn(repo, `${repo.root}/trees/a1/rates`, originOf(repo));
    repo.ok("cd /; borg learn");
    expect([repo.scar().fix_edits, repo.stored().includes("w1nterGreen42")]).toEqual([["state"], false]);
  }
});

test("a session that began below a removed worktree's root keeps its folder", () => {
  const repo = new Repository();
  repo.ok("mkdir api; git mv job.sh state api; git commit -qm api");
  patchedIn(repo, `${repo.root}/rates/api`, { commit_hash: repo.ok("git rev-parse HEAD").trim() });
  repo.ok("borg learn");
  expect(repo.scar().fix_edits).toEqual(["api/state"]);
});

test("a removed clone of another repository is not the checkout's, though it lay inside", () => {
  const repo = new Repository();
  patchedIn(repo, `${repo.cwd}/vendor/other`, { repository_url: "https://example.com/other" });
  expect(repo.json("borg learn --json")).toMatchObject({ commands: 0, skipped: { gone_checkouts: 1 } });
});

test("a pass in a removed worktree ends no failure of the checkout, and its path is in no advice", () => {
  const repo = new Repository();
  const enter = `cd ${repo.cwd}/.worktrees/rates &&`;
  session(repo, "apart", [FAILS, [`${enter} ./job.sh --seed`, 0, ""], [`cd ${repo.root}/lost && ./job.sh -x`, 0, ""]]);
  expect(repo.json("borg learn --json").fixes).toBe(0);
  const runs = [FAILS, SEEDED].map(([command, ...rest]) => [`${enter} ${command}`, ...rest]);
  session(repo, "within", runs, 20);
  repo.ok("borg learn");
  expect(repo.fails()).toContain("`./job.sh --seed`");
});

test("a folder that is back is read again, and the rest of its session is not", () => {
  const repo = new Repository();
  const there = [FAILS, SEEDED].map(([command, ...rest]) => [`cd ../copy && ${command}`, ...rest]);
  session(repo, "one", [FAILS, SEEDED, ...there]);
  repo.ok("borg learn");
  expect(repo.json("borg learn --json").skipped).toMatchObject({ unchanged: 1, gone_checkouts: 1 });
  repo.ok("git clone -q . ../copy");
  expect(repo.json("borg learn --json")).toMatchObject({ commands: 2, skipped: { gone_checkouts: 0 } });
  expect(repo.scar().successes).toBe(2);
});

test("links are followed, to a project's transcripts and to its checkout, and a loop ends", () => {
  const repo = new Repository();
  const link = `${repo.root}/link`;
  session(repo, "one", [FAILS, [`RATES=${link}/rates ./job.sh`, 0, ""]], 30, link);
  repo.ok(
    `ln -s shop ${link}; cd ~/.claude/projects; mv shop ~/kept; ln -s ~/kept a; ln -s ~/kept b; ln -s "$PWD" a/up`,
  );
  expect(repo.json("borg learn --json")).toMatchObject({ sessions: { claude: 1 }, fixes: 1 });
  expect(repo.scar().fix_cmd).not.toContain(link);
});
