import { describe, expect, test } from "bun:test";
import { goneFrom, needsOfLine } from "../../../src/learning/recall/guide/needs.ts";
import { JOB, Repository } from "../../world.ts";
import { commandsIn, newAgent, Shop } from "./newcomer.ts";

const PLAIN = "no failure that it could end is open here";

describe("a habit", () => {
  function withHabit() {
    const repo = new Repository();
    repo.fails();
    repo.ok(`RATES=ecb ${JOB}`);
    repo.state("ok");
    repo.commit();
    return repo;
  }
  const passIn = (repo, sessions, command = JOB, start = "") => {
    for (const session of sessions) repo.ok(`${start} BORG_SESSION_ID=${session} ${command}`);
  };
  const isSaid = (repo, start = "") => repo.ok(`${start} borg guide; borg brief`).includes("RATES");

  test("goes after three sessions without it, and comes back with its error", () => {
    const repo = withHabit();
    passIn(repo, ["a", "a", "b", "first"]);
    passIn(repo, ["c", "d", "e"], `RATES=ecb ${JOB}`);
    expect(isSaid(repo)).toBe(true);
    passIn(repo, ["c"]);
    expect(isSaid(repo)).toBe(false);
    repo.state("the rates table is empty");
    expect(repo.fails(`BORG_SESSION_ID=f ${JOB}`)).toContain("RATES=ecb");
    expect(isSaid(repo)).toBe(true);
  });

  test("slows only the passes that could end it", () => {
    const repo = withHabit();
    const isPlain = (command) => repo.sh(`BORG_EXPLAIN=1 ${command}`).err.includes(PLAIN);
    expect([`RATES=ecb ${JOB}`, "borg run -- mkdir a", JOB].map(isPlain)).toEqual([true, true, false]);
    passIn(repo, ["a", "b", "c"]);
    expect(isPlain(JOB)).toBe(true);
  });

  test("that is shared goes for a colleague who does not need it", () => {
    const repo = withHabit();
    repo.ok("borg share --all");
    const clone = Shop.prototype.clone.call(repo);
    expect(isSaid(repo, clone)).toBe(true);
    passIn(repo, ["a", "b", "c"], JOB, clone);
    expect([isSaid(repo, clone), isSaid(repo)]).toEqual([false, true]);
  });

  test.each([
    [
      "go test ./e2e/...",
      "error: no tests without the tag",
      "go test -tags e2e ./e2e/...",
      "go test ./api/...",
      "go test ./e2e/...",
    ],
    ["depot diff 19 --stat", "unknown flag: --stat", "depot diff 19 --names", "depot diff 20", "depot diff 21 --stat"],
  ])("of an agent's stays while only other work passes: %s", (failing, error, cure, other, same) => {
    const agent = newAgent();
    agent.fails(failing, error);
    agent.passes(cure);
    for (const _ of [1, 2, 3]) agent.anew().passes(other);
    expect(commandsIn(agent.repo, "habits")).toHaveLength(1);
    for (const _ of [1, 2, 3]) agent.anew().passes(same);
    expect(agent.brief()).toBe("");
  });

  test("goes with its script", () => {
    const repo = withHabit();
    repo.ok("rm job.sh");
    expect(isSaid(repo)).toBe(false);
  });
});

describe("a step", () => {
  test("stays though the job passes without it, and goes with its script", () => {
    const shop = new Shop().firstDay();
    for (const session of "abc") shop.ok(`BORG_SESSION_ID=${session} borg run -- tally`);
    shop.ok("rm settings.sh");
    expect(commandsIn(shop, "setup")).toEqual(["./deps.sh", "./schema.sh"]);
    expect(shop.ok("borg brief")).not.toContain("settings");
  });

  test("stays if its file was never where borg would look", () => {
    const agent = newAgent();
    agent.fails("make", "error: no table named sales");
    agent.passes("docker exec db python manage.py migrate");
    agent.passes("make");
    expect(commandsIn(agent.repo, "setup")).toEqual(["docker exec db python manage.py migrate"]);
  });

  test.each([
    ["cp .env.example .env", [".env.example"]],
    ["cd api && pip install -r dev.txt", ["api", "api/dev.txt"]],
    ["sudo A=1 bash tools/seed.sh --all", ["tools/seed.sh"]],
    ["psql shop < schema.sql", ["schema.sql"]],
    ["npm run seed", ["package.json#seed"]],
    ["pnpm db:push", ["package.json#db:push"]],
    ["make tables", ["Makefile#tables"]],
    ["make -C api tables", []],
    ["source .venv/bin/activate", []],
    ["./node_modules/.bin/tsc", []],
    ["rm -f stale.lock", []],
    ["mkdir -p var/log", []],
  ])("%s needs %j", (line, needs) => expect(needsOfLine(line)).toEqual(needs));

  test.each([
    ["package.json#seed", '{"scripts": {"seed": "x"}}', false],
    ["package.json#seed", '{"scripts": {"seed:all": "x"}}', true],
    ["Makefile#tables", "all tables: x\n", false],
    ["Makefile#tables", "all:\n\ttrue\n", true],
    ["Makefile#tables", "include more.mk\nall:\n", false],
    ["Makefile#db-up", "db-%:\n\ttrue\n", false],
  ])("%s in %j is gone: %p", (need, text, isGone) => {
    expect(goneFrom([need], { read: () => ({ text }) }).length > 0).toBe(isGone);
  });
});
