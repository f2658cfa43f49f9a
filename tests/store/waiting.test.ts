import { expect, test } from "bun:test";
import { readdirSync, rmSync } from "node:fs";
import { withLock } from "../../src/store/lock.ts";
import { JOB, Repository, World } from "../world.ts";
import { memoryIn, put, scar } from "./records.ts";

const counted = (old) => scar("counter", { successes: (old?.successes ?? 0) + 1 });

test("a claim from another container is taken over", () => {
  const world = new World();
  world.write(`${world.store}/locks/shop+${Date.now()}+1+1`, "");
  expect(withLock(world.store, "shop", () => "done")).toBe("done");
  expect(readdirSync(`${world.store}/locks`)).toEqual([]);
});

test("a holder that stalls costs nobody a record, itself included", () => {
  const { store } = new World();
  const memory = memoryIn(store);
  put(memory, scar("old"));
  let calls = 0;
  memory.rewrite(({ records }) => {
    if (calls++ === 0) Bun.spawnSync([process.execPath, `${import.meta.dir}/writer.ts`, store, "other", "1"]);
    records.delete("scar:old");
  });
  expect([
    calls,
    memory
      .all()
      .map(({ fp }) => fp)
      .sort(),
  ]).toEqual([2, ["counter", "other-0"]]);
});

test("an update that loses its lock counts once", () => {
  const { store } = new World();
  const memory = memoryIn(store);
  let calls = 0;
  memory.update("scar:counter", (old) => {
    if (calls++ === 0) for (const claim of readdirSync(`${store}/locks`)) rmSync(`${store}/locks/${claim}`);
    return counted(old);
  });
  expect([calls, memory.get("scar:counter").successes]).toEqual([2, 1]);
});

test.each([
  ["keeps what another has added to its record", (store) => memoryIn(store).update("scar:counter", counted), 2],
  ["appends again if a compaction has dropped its line", (store) => rmSync(`${store}/memory/shop.jsonl`), 1],
])("an update that loses its lock after its append %s", (_, meanwhile, count) => {
  const { store } = new World();
  let hasStalled = false;
  // The memory asks for `confirmed` just after it has appended the record.
  function stall() {
    if (hasStalled) return;
    hasStalled = true;
    for (const claim of readdirSync(`${store}/locks`)) rmSync(`${store}/locks/${claim}`);
    meanwhile(store);
  }
  memoryIn(store).update("scar:counter", (old) => Object.defineProperty(counted(old), "confirmed", { get: stall }));
  expect([hasStalled, memoryIn(store).get("scar:counter").successes]).toEqual([true, count]);
});

test("an agent's start reads only the end of a large shared file", () => {
  const repo = new Repository();
  const line = (name, ms) =>
    JSON.stringify({ kind: "scar", error_line: `KeyError: '${name}'`, fix_steps: ["make"], ms });
  repo.write(".borg/scars.jsonl", [line("first", 2), ...Array(500).fill(line("last", 1))].join("\n"));
  const brief = repo.ok(
    "borg hook claude",
    JSON.stringify({ session_id: "a", cwd: repo.cwd, hook_event_name: "SessionStart", source: "startup" }),
  );
  expect([brief.includes("'last'"), brief.includes("'first'")]).toEqual([true, false]);
});

test("of a very long line, only the ends are observed", () => {
  const repo = new Repository();
  repo.teach();
  const chain = ["./job.sh", ...Array.from({ length: 400 }, (_, n) => `./step${n}.sh`)].join(" && ");
  expect(repo.fails(`borg run -c '${chain}'`)).toContain("state");
  expect(repo.stored()).not.toContain('"shape":"./step200.sh"');
});

test("a look is only counted while another command's failure is open, but ends that of a look", () => {
  const repo = new Repository();
  repo.fails();
  expect(repo.sh("BORG_EXPLAIN=1 borg run -- ls").err).toContain("no failure that it could end");
  repo.fails("borg run -- git log --onelin");
  repo.ok("borg run -- git log --oneline");
  expect(repo.scar().fix_cmd).toBe("git log --oneline");
});

test("a pass is only counted in a repository that shares scars", () => {
  const repo = new Repository();
  repo.teach();
  expect(repo.sh(`borg share --all; BORG_EXPLAIN=1 ${JOB} --seed`).err).toContain("no failure that it could end");
});
