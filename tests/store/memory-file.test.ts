import { expect, test } from "bun:test";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { JournalFile } from "../../src/store/journal-file.ts";
import { JOURNAL_LIMIT } from "../../src/store/layout.ts";
import { ERROR, Repository, World } from "../world.ts";
import { memoryIn, put, scar } from "./records.ts";

const linesOf = (path) => readFileSync(path, "utf8").split("\n").filter(Boolean);

test("the file behaves as a map, through any writes, removals and torn lines", () => {
  const key = fc.constantFrom("a", "ab", 'q"\\', "é");
  const step = fc.record({
    does: fc.constantFrom("put", "put", "remove", "tear"),
    key,
    text: fc.string({ unit: "binary" }),
  });
  const property = fc.property(fc.array(step, { maxLength: 15 }), (steps) => {
    const memory = memoryIn(new World().store);
    const model = new Map([["a", "first"]]);
    put(memory, scar("a", { note: "first" }));
    for (const { does, key, text } of steps) {
      if (does === "tear")
        appendFileSync(memory.path, `{"v":2,"reader":"1","key":"scar:${key}","note":"${text.replaceAll("\n", "")}`);
      else if (does === "put") put(memory, scar(key, { note: model.set(key, text).get(key) }));
      else memory.rewrite(({ records }) => records.delete(`scar:${key}`) && model.delete(key));
    }
    expect(new Map(memory.all().map(({ fp, note }) => [fp, note]))).toEqual(model);
    for (const [fp, note] of model) expect(memory.get(`scar:${fp}`).note).toBe(note);
  });
  fc.assert(property, { seed: 2, numRuns: 40 });
});

test("compaction drops superseded lines, and keeps torn, foreign and newer ones byte for byte", () => {
  const memory = memoryIn(new World().store);
  put(memory, scar("a"));
  const strange = [
    '{"v":1,"kind":"sc',
    "not json",
    JSON.stringify({ ...scar("a"), v: 4, key: "scar:a", note: "future" }),
  ];
  appendFileSync(memory.path, `${strange.join("\n")}\n`);
  for (let successes = 2; successes <= 200; successes++) put(memory, scar("a", { successes }));
  expect(linesOf(memory.path).length).toBeLessThan(100);
  expect(linesOf(memory.path).slice(0, 3)).toEqual(strange);
  expect(memory.all()).toEqual([scar("a", { successes: 200 })]);
});

test("past the cap, the degraded go first, then the least useful, and never the newcomer", () => {
  const memory = memoryIn(new World().store, 3);
  const kept = () =>
    memory
      .all()
      .map(({ fp }) => fp)
      .sort();
  put(memory, scar("degraded", { successes: 9, misses: 12 }));
  put(memory, scar("useful", { successes: 5 }));
  put(memory, scar("missed", { misses: 2 }));
  put(memory, scar("new", { successes: 2 }));
  expect(kept()).toEqual(["missed", "new", "useful"]);
  put(memory, scar("newest", { misses: 3 }));
  expect(kept()).toEqual(["new", "newest", "useful"]);
});

test("scars of an older fingerprinter are re-keyed from their kept lines, under the same ID", () => {
  const repo = new Repository();
  repo.teach();
  const before = repo.scar();
  const path = `${repo.store}/memory/${readdirSync(`${repo.store}/memory`)[0]}`;
  writeFileSync(
    path,
    readFileSync(path, "utf8")
      .replaceAll(before.fp, "f".repeat(16))
      .replace(/"reader":"\d+"/, '"reader":"0"'),
  );
  expect(repo.fails()).toContain(ERROR);
  expect([repo.scar(), readFileSync(path, "utf8").includes("ffff")]).toEqual([before, false]);
});

test("the journal keeps two files of bounded size, and reads across both", () => {
  const { store } = new World();
  const journal = new JournalFile(store);
  const cmd = "x".repeat(JOURNAL_LIMIT / 8);
  for (let ms = 1; ms <= 30; ms++) journal.append({ ms, tree: "t", shape: "make", cmd });
  const times = journal.since("t", 0).map(({ ms }) => ms);
  expect(times).toEqual(Array.from({ length: 14 }, (_, n) => 17 + n));
});
