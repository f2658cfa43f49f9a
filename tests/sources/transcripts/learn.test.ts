import { expect, test } from "bun:test";
import fc from "fast-check";
import { rowsIn } from "../../../src/support/rows.ts";
import { ERROR, JOB, Repository, World } from "../../world.ts";

const FAILS = ["./job.sh", 1, ERROR];
const SEEDED = ["./job.sh --seed", 0, ""];

/** Writes a session of Claude Code's, from runs as `[command, status, output]`. */
function session(repo, name, runs, daysAgo = 30, cwd = repo.cwd) {
  const rows = runs.flatMap(([command, status, output], id) => [
    ["assistant", { type: "tool_use", id, name: "Bash", input: { command } }],
    [
      "user",
      {
        type: "tool_result",
        tool_use_id: id,
        is_error: status > 0,
        content: status ? `Exit code ${status}\n${output}` : output,
      },
    ],
  ]);
  repo.epoch ??= Date.now();
  const lines = rows.map(([type, block], nth) => {
    const timestamp = new Date(repo.epoch - daysAgo * 86_400_000 + nth * 1000).toISOString();
    return `${JSON.stringify({ type, sessionId: name, cwd, timestamp, message: { content: [block] } })}\n`;
  });
  repo.write(`${repo.home}/.claude/projects/shop/${name}.jsonl`, lines.join(""));
}

test("the summary counts returns and shows the fix, and nothing is run or leaked", () => {
  const repo = new Repository();
  for (const days of [30, 20, 10])
    session(repo, `s${days}`, [["touch ran", 0, ""], FAILS, ["API_TOKEN=w1nterGreen42 ./job.sh --seed", 0, ""]], days);
  const summary = repo.ok("cd /; borg learn");
  for (const part of ["3 sessions", "9 commands", "1 error came back", "2 times", ERROR, "--seed"])
    expect(summary).toContain(part);
  expect([repo.exists("ran"), repo.stored().includes("w1nterGreen42"), repo.scar().successes]).toEqual([
    false,
    false,
    3,
  ]);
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

test("rows of any length are read whole and in order", () => {
  const world = new World();
  const property = fc.property(
    fc.array(fc.integer({ min: 0, max: 600_000 }), { maxLength: 6 }),
    fc.constantFrom("", "\n"),
    (lengths, end) => {
      world.write("rows", lengths.map((length) => JSON.stringify({ text: "é".repeat(length) })).join("\n") + end);
      const rows = rowsIn(`${world.cwd}/rows`, ['"text"'], () => expect.unreachable());
      expect(Array.from(rows, ({ text }) => text.length)).toEqual(lengths);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 20 });
});
