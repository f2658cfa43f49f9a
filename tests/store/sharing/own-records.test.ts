import { expect, test } from "bun:test";
import { ERROR, Repository, World } from "../../world.ts";
import { memoryIn, put, scar } from "../records.ts";

const line = (error_line, more = {}) =>
  JSON.stringify({ kind: "scar", error_line, fix_steps: ["make theirs"], successes: 9, ms: Date.now(), ...more });
const lines = (...names) => names.map((name) => line(`KeyError: '${name}'`)).join("\n");

test("an import takes only the free room, and names what it left out", () => {
  const repo = new Repository();
  repo.settings({ maxRecords: 2 });
  repo.teach();
  const { out, err } = repo.sh(
    "borg import /dev/stdin",
    `${line("KeyError: 'weak'", { successes: 1 })}\n${lines("strong")}`,
  );
  expect(out).toBe("Imported 1 record; 1 left out, past the cap of 2 (maxRecords).\n");
  expect(err).toContain("left out, for lack of room: KeyError: 'weak'");
  expect(repo.scars().map(({ error_line }) => error_line)).toEqual(["KeyError: 'strong'", ERROR]);
});

test("an import evicts nothing under a cap that was lowered", () => {
  const repo = new Repository();
  repo.teach("no taxes");
  repo.teach();
  repo.settings({ maxRecords: 1 });
  repo.ok("borg import /dev/stdin", lines("theirs"));
  expect(repo.scars().map(({ origin }) => origin)).toEqual(["own", "own"]);
});

test("a later fix of a stranger's does not replace the user's own", () => {
  const repo = new Repository();
  repo.teach();
  const before = repo.scar();
  expect(repo.ok("borg import /dev/stdin", line(ERROR))).toContain("1 left out, as you have your own");
  expect(repo.scar()).toEqual(before);
});

test("a scar that is only a note gains an imported fix, and keeps its note", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok("borg note last mine");
  repo.ok("borg import /dev/stdin", line(ERROR, { note: "theirs" }));
  expect(repo.scar()).toMatchObject({ note: "mine", fix_steps: ["make theirs"] });
});

test("past the cap, strangers' records go before any of the user's", () => {
  const memory = memoryIn(new World().store, 2);
  const kept = () => memory.all().map(({ fp }) => fp);
  put(memory, scar("weak", { misses: 2 }));
  put(memory, scar("imported", { origin: "imported", tree: "", successes: 50 }));
  put(memory, scar("new"));
  expect(kept()).toEqual(["weak", "new"]);
  put(memory, scar("shared", { origin: "shared", tree: "" }));
  expect(kept()).toEqual(["weak", "new"]);
});
