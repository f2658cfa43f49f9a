import { describe, expect, test } from "bun:test";
import { JOB, Repository, World } from "../../world.ts";

const SIMULATE = "borg simulate --corpus refactor";
const parsed = (text) => text.trimEnd().split("\n").map(JSON.parse);
const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

describe("simulate", () => {
  test("the bytes depend on the seed alone, and no store is touched", () => {
    const world = new World();
    const history = world.ok(`${SIMULATE} --turns 30`);
    expect(world.ok(`cd /; TZ=Asia/Tokyo ${SIMULATE} --turns 30 --seed 11`)).toBe(history);
    expect(world.ok(`${SIMULATE} --turns 30 --seed 0`)).not.toBe(history);
    expect(world.stored()).toBe("");
  });

  test("eight traces hold flakes, stale fixes, look-alikes, two sessions and compactions", () => {
    const events = parsed(new World().ok(SIMULATE));
    const count = (kind) => events.filter(({ event }) => event === kind).length;
    expect([count("trace"), count("run")]).toEqual([8, 1600]);
    expect(count("compaction")).toBeGreaterThan(8);
    expect(new Set(events.flatMap(({ session }) => session ?? [])).size).toBe(2);

    let trace = 0;
    const failures = events.flatMap((event) => {
      trace += Number(event.event === "trace");
      return event.truth ? { ...event.truth, trace, error: /error\[E0308\].*/.exec(event.output)?.[0] } : [];
    });
    const varies = (some, key, value) =>
      [...Map.groupBy(some, (each) => `${each.trace} ${each[key]}`).values()].some(
        (same) => new Set(same.map((each) => JSON.stringify(each[value]))).size > 1,
      );
    expect(failures.some(({ cause }) => cause.startsWith("flaky"))).toBe(true);
    expect(varies(failures, "cause", "fix")).toBe(true);
    expect(
      varies(
        failures.filter(({ error }) => error),
        "error",
        "cause",
      ),
    ).toBe(true);
  });

  test.each([
    ["", "needs --corpus"],
    ["--corpus poetry", "must be one of science-long"],
    ["--corpus refactor --turns 0", "--turns must be a whole number"],
    ["--corpus refactor --seed 1.5", "--seed must be a whole number"],
  ])("refuses `%s`", (flags, cause) => {
    expect(new World().sh(`borg simulate ${flags}`)).toMatchObject({ status: 2, err: expect.stringContaining(cause) });
  });
});

/** A history in which one error is fixed by editing each of these files in turn. */
function fixedIn(...files) {
  let ms = 0;
  const at = () => ({ session: "one", start: ++ms, ms: ++ms });
  return files.flatMap((path, nth) => {
    const truth = { cause: "rates", fix: { edits: [path], steps: [], words: [] }, repeat: nth > 0 };
    return [
      ...files.map((each) => ({ event: "edit", ...at(), path: each, text: "broken\n" })),
      {
        event: "run",
        ...at(),
        cmd: "./job.sh",
        exit: 1,
        output: `Error: no rates at 0x7f3a5c00${nth}0e0\n`,
        truth,
      },
      { event: "edit", ...at(), path, text: `${nth}\n` },
      { event: "run", ...at(), cmd: "./job.sh", exit: 0, output: "" },
    ];
  });
}

describe("replay", () => {
  const replay = (events) => new World().json("borg replay --json", jsonLines(events));

  test("an outdated fix is a wrong hint", () => {
    const result = replay(fixedIn("a.py", "a.py", "b.py"));
    expect(result).toMatchObject({ runs: 6, failures: 3, repeats: 2, hints: 2, precision: 0.5, recall: 0.5 });
    expect(result.baselines).toMatchObject({
      no_memory: { hints: 0, precision: null, recall: 0 },
      exact_text: { hints: 0 },
      class_only: { hints: 2, precision: 0.5 },
    });
  });

  test("each trace starts with an empty memory", () => {
    const events = [...fixedIn("a.py"), { event: "trace", name: "next", files: {} }, ...fixedIn("a.py")];
    expect(replay(events)).toMatchObject({ hints: 0, baselines: { class_only: { hints: 0 } } });
  });

  test("the truth changes no hint, and borg beats both kinds of matching", () => {
    const world = new World();
    const events = parsed(world.ok(SIMULATE));
    const { hints, precision, recall, baselines } = replay(events);
    expect(replay(events.map(({ truth: _, ...event }) => event))).toMatchObject({ hints, precision: null });
    expect(precision).toBeGreaterThan(Math.max(0.95, baselines.exact_text.precision, baselines.class_only.precision));
    // An edit is not offered once the lines around it have changed.
    expect(recall).toBeGreaterThan(0.7);
  }, 60_000);

  test.each([17, 2027])("hints stay right amid unrelated work, hidden statuses and replacements: seed %d", (seed) => {
    const world = new World();
    const events = parsed(world.ok(`borg simulate --corpus messy --turns 250 --seed ${seed}`));
    const runs = events.filter(({ event }) => event === "run");
    expect(runs.filter(({ cmd }) => /\| tail|; echo/.test(cmd)).length / runs.length).toBeGreaterThan(0.35);
    const { precision, recall, exact, repeats, baselines } = replay(events);
    expect(repeats).toBeGreaterThan(150);
    expect(Math.min(precision, exact)).toBeGreaterThan(0.95);
    expect(recall).toBeGreaterThan(0.88);
    expect(precision).toBeGreaterThan(baselines.exact_text.precision);
  });

  test("the tidy corpora keep their bytes", () => {
    const sums = ["science-long", "refactor", "exploration"].map((corpus) =>
      new World().ok(`borg simulate --corpus ${corpus} | cksum`),
    );
    expect(sums.map((sum) => sum.split(" ")[0])).toEqual(["3532977643", "423339134", "2926265233"]);
  });

  test("replays a journal, and leaves the store alone", () => {
    const repo = new Repository();
    repo.teach();
    repo.teach();
    for (const _ of [1, 2]) {
      repo.fails(`echo no fuel > state; ${JOB}`);
      repo.ok(`RATES=1 ${JOB}`);
    }
    const before = repo.stored();
    const result = repo.json("borg replay --json </dev/null");
    expect(result).toMatchObject({ failures: 4, repeats: 2, hints: 2, precision: 1, recall: 1 });
    expect(repo.json("borg replay --json $BORG_HOME/journal/runs.jsonl")).toEqual(result);
    expect(repo.stored()).toBe(before);
  });

  test("names the first line that it cannot read", () => {
    const world = new World();
    const torn = world.sh("borg replay", `${jsonLines(fixedIn("a.py"))}{"event":"run","cmd":7}\n`);
    expect(torn).toMatchObject({ status: 0, err: expect.stringContaining("skipped 1 line: line 5 of stdin") });
    expect(world.sh("borg replay", "\nhello\n")).toMatchObject({ status: 1, err: expect.stringContaining("line 2") });
    expect(world.sh("borg replay none.jsonl").err).toContain("cannot read none.jsonl: no such file");
  });
});
