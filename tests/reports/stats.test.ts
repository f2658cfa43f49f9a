import { expect, test } from "bun:test";
import { statsOf } from "../../src/reports/stats.ts";
import { ERROR, JOB, Repository } from "../world.ts";

const DAY = 86_400_000;
const MONDAY = Date.UTC(2026, 0, 5);

test("an empty journal says how to start", () => {
  const repo = new Repository();
  expect(repo.ok("borg stats")).toContain("borg run -- pytest");
  expect(repo.json("borg stats --json")).toMatchObject({
    runs: 0,
    weeks: [],
    time_to_pass: { with_hint: { median_ms: null } },
  });
});

test("counts this repository's runs, and only hints that someone saw", () => {
  const repo = new Repository();
  repo.ok("borg run -- true");
  repo.teach();
  repo.teach();
  repo.fails(`BORG_QUIET=1 ${JOB}`);
  repo.ok(`echo '${ERROR}' | borg recall; mkdir ../other; cd ../other; borg run -- true; ! borg run -- false`);
  expect(repo.json("borg stats --json")).toMatchObject({
    runs: 6,
    failures: 3,
    repeats: 2,
    hints_shown: 1,
    hints_followed: 1,
    time_to_pass: { with_hint: { count: 1 }, without_hint: { count: 1 } },
    costliest: [{ error_line: ERROR, failures: 3 }],
  });
  expect(repo.ok("borg stats")).toMatch(/^6 runs, 3 failures, 2 repeats.*\n1 hint shown, 1 followed\n.*█+░*\n$/s);
});

test("times, flakes and weeks come from the journal's clock", () => {
  const run = { tree: "t", shape: "make" };
  const spell = (fp, at, lasts, flaky, more = {}) => [
    { ...run, ms: at, outcome: "fail", kind: "error", fps: [fp], error_line: fp, ...more },
    { ...run, ms: at + lasts, outcome: "pass", closed: [{ fp, flaky }] },
  ];
  const stats = statsOf(
    [
      ...spell("slow", MONDAY, 9000, false),
      ...spell("quick", MONDAY + DAY, 1000, true),
      ...spell("slow", MONDAY + 20 * DAY, 500, false, { hint: "ignored" }),
    ],
    DAY,
  );
  expect(stats).toMatchObject({
    hints_shown: 1,
    hints_followed: 0,
    time_to_pass: { with_hint: { count: 1, median_ms: 500 }, without_hint: { count: 2, median_ms: 5000 } },
    costliest: [{ error_line: "slow", cost_ms: 9500 }, { error_line: "quick" }],
    flakiest: [{ shape: "make", flakes: 1 }],
    weeks: [
      { week: "2026-01-05", runs: 4, failures: 2 },
      { week: "2026-01-12", runs: 0 },
      { week: "2026-01-19", runs: 2 },
    ],
  });
});
