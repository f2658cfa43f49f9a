import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import fc from "fast-check";
import { rowsIn } from "../../../src/sources/transcripts/files/rows.ts";
import { hash64 } from "../../../src/support/hash.ts";
import { ERROR, JOB, Repository, World } from "../../world.ts";
import { exec, FAILS, item, rollout, SEEDED, session, writeRollout } from "./sessions.ts";

test("the summary counts returns and shows the fix, and nothing is run or leaked", () => {
  const repo = new Repository();
  for (const days of [30, 20, 10])
    session(repo, `s${days}`, [["touch ran", 0, ""], FAILS, ["API_TOKEN=w1nterGreen42 ./job.sh --seed", 0, ""]], days);
  const summary = repo.ok("cd /; borg learn");
  for (const part of ["3 sessions", "9 commands", "1 error came back", "2 times", ERROR, "--seed"])
    expect(summary).toContain(part);
  expect(summary.trim().split("\n").at(-1)).toContain("borg guide");
  expect([repo.exists("ran"), repo.stored().includes("w1nterGreen42"), repo.scar().successes]).toEqual([
    false,
    false,
    3,
  ]);
});

test("in a repository the summary ends with its guide, without a step whose script has gone since", () => {
  const repo = new Repository();
  const locked = ["make", 2, "Error: the ledger is locked"];
  session(repo, "one", [FAILS, SEEDED, locked, ["./unlock.sh", 0, ""], ["make", 0, ""]]);
  const [, guide] = repo.ok("borg learn").split("newcomer");
  expect([guide.includes("- `./job.sh --seed`"), guide.includes("unlock")]).toEqual([true, false]);
  repo.write("unlock.sh", "#!/bin/sh\n");
  expect(repo.ok("borg guide")).toContain("1. `./unlock.sh`");
});

test("a session that has grown is learned from where it stood, and a fork of it adds nothing", () => {
  const repo = new Repository();
  session(repo, "one", [FAILS]);
  expect(repo.json("borg learn --json").fixes).toBe(0);
  session(repo, "one", [FAILS, SEEDED]);
  expect(repo.json("borg learn --json")).toMatchObject({ commands: 1, fixes: 1 });
  session(repo, "fork", [FAILS, SEEDED]);
  repo.ok("borg learn");
  expect(repo.scar().successes).toBe(1);
});

test("old history does not displace a newer fix, nor bring back a forgotten one", () => {
  const repo = new Repository();
  repo.teach();
  session(repo, "old", [FAILS, SEEDED]);
  repo.ok("borg learn");
  expect(repo.scar()).toMatchObject({ fix_cmd: null, fix_edits: ["state"] });
  session(repo, "older", [FAILS, SEEDED], 40);
  repo.ok(`borg forget ${repo.scar().id}; borg learn`);
  expect(repo.scars()).toEqual([]);
});

test("a pass after an edit that the transcript does not show teaches no flake and no step", () => {
  const repo = new Repository();
  for (const days of [30, 20]) session(repo, `s${days}`, [FAILS, ["./job.sh", 0, ""]], days);
  session(repo, "sed", [FAILS, ["sed -i s/a/b/ state", 0, ""], ["./tidy.sh", 0, ""], ["./job.sh", 0, ""]], 10);
  repo.write("tidy.sh", "#!/bin/sh\n");
  repo.ok("borg learn");
  expect(repo.fails(JOB)).toBe("");
});

test("torn rows and lost checkouts are counted, and a wrong path is an error", () => {
  const repo = new Repository();
  session(repo, "lost", [FAILS, SEEDED], 31, `${repo.root}/lost`);
  session(repo, "torn", [FAILS, SEEDED]);
  const path = `${repo.home}/.claude/projects/shop/torn.jsonl`;
  repo.write(path, `\ufeff${repo.read(path).replaceAll("\n", "\r\n\r\n")}{"type":"assi`);
  expect(repo.json("borg learn --json")).toMatchObject({ fixes: 1, skipped: { rows: 1, gone_checkouts: 1 } });
  expect(repo.sh("borg learn nowhere")).toMatchObject({
    status: 1,
    err: expect.stringContaining("cannot read nowhere"),
  });
});

test("rows of any length are read whole and in order", async () => {
  const world = new World();
  const property = fc.asyncProperty(
    fc.array(fc.integer({ min: 0, max: 600_000 }), { maxLength: 6 }),
    fc.constantFrom("", "\n"),
    async (lengths, end) => {
      world.write("rows", lengths.map((length) => JSON.stringify({ text: "é".repeat(length) })).join("\n") + end);
      const rows = rowsIn(
        `${world.cwd}/rows`,
        () => true,
        () => expect.unreachable(),
      );
      expect(await Array.fromAsync(rows, ({ text }) => text.length)).toEqual(lengths);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 20 });
});

test("an agent whose files give no commands is named by the summary and by doctor, each time", () => {
  const repo = new Repository();
  session(repo, "one", [FAILS, SEEDED]);
  writeRollout(repo, rollout({ cwd: repo.cwd }, [{ type: "a new kind of call" }]));
  expect(repo.ok("borg learn")).toContain("No command could be understood in the files of Codex CLI");
  expect(repo.json("borg learn --json").skipped).toMatchObject({ unchanged: 1, without_commands: { codex: 1 } });
  expect(repo.sh("borg doctor").out).toContain("1 of 1 session of Codex CLI gave no commands");
  writeRollout(repo, rollout({ cwd: repo.cwd }, [exec(FAILS)]));
  expect(repo.sh("borg learn; borg doctor").out).not.toMatch(/no command/i);
});

test("what an earlier release marked as read is read again, and nothing counts twice", () => {
  const repo = new Repository();
  const other = ["./job.sh", 1, "Error: the ledger is locked"];
  session(repo, "one", [FAILS, SEEDED], 40);
  session(repo, "two", [FAILS, SEEDED, FAILS, ["./job.sh --seed", 1, ERROR]], 35);
  repo.ok("borg learn");
  const before = repo.scar();
  writeRollout(repo, rollout({ cwd: repo.cwd }, [exec(other), exec(SEEDED)], 50));
  // Its entries were a stamp and a time, which was 0 for a file that it did not understand.
  const path = `${repo.store}/transcripts.json`;
  const entries = Object.entries(JSON.parse(repo.read(path)).read).map(([hash, entry]) => [hash, entry.slice(0, 2)]);
  const file = `${repo.home}/.codex/sessions/rollout-one.jsonl`;
  const { size, mtimeMs } = statSync(file);
  entries.push([hash64(file), [`${size}-${Math.floor(mtimeMs)}`, 0]]);
  repo.write(path, JSON.stringify({ v: 1, read: Object.fromEntries(entries) }));

  expect(repo.sh("borg doctor").out).toContain("understood less");
  expect(repo.json("borg learn --json").sessions).toEqual({ claude: 2, codex: 1 });
  expect(repo.scars().map(({ error_line }) => error_line)).toContain(other[2]);
  expect(repo.scars().find(({ id }) => id === before.id)).toEqual(before);
  expect(repo.ok("borg learn")).toContain("Nothing new in 3 sessions");
});

test("a session that is archived, compressed or forked counts once", () => {
  const repo = new Repository();
  const calls = [exec(FAILS), exec(SEEDED)];
  const text = rollout({ cwd: repo.cwd }, calls);
  writeRollout(repo, text);
  repo.ok(`borg learn; rm -r ${repo.home}/.codex/sessions`);
  writeRollout(repo, Bun.zstdCompressSync(text), "archived_sessions/rollout-one.jsonl.zst");
  const fork = rollout({ id: "two", forked_from_id: "one", cwd: repo.cwd }, calls, 20, 1);
  writeRollout(repo, fork, "sessions/rollout-two.jsonl");
  repo.ok("borg learn");
  expect(repo.scar().successes).toBe(1);
  writeRollout(repo, fork + rollout({}, calls, 10), "sessions/rollout-two.jsonl");
  repo.ok("borg learn");
  expect(repo.scar().successes).toBe(2);
});

test("a compressed file that is torn or expands without bound is named, and the rest is learned", () => {
  const repo = new Repository();
  const whole = Bun.zstdCompressSync(rollout({ cwd: repo.cwd }, [item(repo.cwd, FAILS), item(repo.cwd, SEEDED)]));
  // Each block is four bytes that stand for 128 KB of one letter: 12 GB in all.
  const blocks = Buffer.alloc(400_000, Buffer.of(2, 0, 0x10, 0x61));
  const endless = Buffer.concat([Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0x58), blocks]);
  writeRollout(repo, endless, "sessions/rollout-endless.jsonl.zst");
  writeRollout(repo, whole.subarray(0, -9), "sessions/rollout-torn.jsonl.zst");
  writeRollout(repo, whole, "sessions/rollout-whole.jsonl.zst");
  const { out, err } = repo.sh("borg learn --json");
  expect(err).toMatch(/rollout-endless.*expands to more than/);
  expect(err).toContain("rollout-torn");
  expect(JSON.parse(out)).toMatchObject({ fixes: 1, skipped: { faulty: 2 } });
});

test("many compressed sessions that overlap are played in order", () => {
  const repo = new Repository();
  const look = exec(["ls", 0, ""]);
  // Each is resumed weeks later, so all are open when the fix is found.
  for (let nth = 0; nth < 20; nth++) {
    const text = rollout({ cwd: repo.cwd }, [look], 31 + nth) + rollout({}, [exec(["pwd", 0, ""])], 10);
    writeRollout(repo, Bun.zstdCompressSync(text), `sessions/rollout-${nth}.jsonl.zst`);
  }
  writeRollout(
    repo,
    Bun.zstdCompressSync(rollout({ cwd: repo.cwd }, [exec(FAILS)], 30.001)),
    "sessions/rollout-f.jsonl.zst",
  );
  session(repo, "cure", [SEEDED]);
  expect(repo.json("borg learn --json").fixes).toBe(1);
});
