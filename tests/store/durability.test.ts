import { expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { JOB, Repository, World } from "../world.ts";
import { memoryIn, put, scar } from "./records.ts";

const writer = (store, name, rounds) =>
  Bun.spawn([process.execPath, `${import.meta.dir}/writer.ts`, store, name, `${rounds}`]);
const stored = (store) =>
  memoryIn(store)
    .all()
    .map(({ fp }) => fp);

test("32 writers that also compact lose nothing", async () => {
  const { store } = new World();
  const statuses = await Promise.all(Array.from({ length: 32 }, (_, n) => writer(store, `w${n}`, 6).exited));
  expect(statuses).toEqual(Array(32).fill(0));
  expect([stored(store).length, memoryIn(store).get("scar:counter").successes]).toEqual([32 * 6 + 1, 32 * 6]);
});

test("kill -9 at any point leaves all that was stored, and no lock or temporary in the way", async () => {
  const { store } = new World();
  const acknowledged = [];
  for (let turn = 0; turn < 25; turn++) {
    const child = writer(store, `k${turn}`, 100_000);
    let text = "";
    for await (const bytes of child.stdout) {
      if (!text) setTimeout(() => child.kill("SIGKILL"), turn);
      text += Buffer.from(bytes);
    }
    await child.exited;
    acknowledged.push(...text.split("\n").slice(0, -1));
    expect(new Set(acknowledged).difference(new Set(stored(store)))).toEqual(new Set());
  }
  put(memoryIn(store), scar("after"));
  expect([readdirSync(`${store}/memory`), readdirSync(`${store}/locks`)]).toEqual([["shop.jsonl"], []]);
});

test("a disk that fills in mid-write fails no run, and loses nothing", () => {
  const repo = new Repository();
  for (const words of ["no rates", "no taxes", "no prices"]) repo.teach(words);
  const [file] = readdirSync(`${repo.store}/memory`);
  const { size } = statSync(`${repo.store}/memory/${file}`);
  // A limit on the size of files cuts a write short just as a full disk does.
  const limit = (bytes) =>
    `python3 -c 'import os,resource as r,sys; r.setrlimit(r.RLIMIT_FSIZE,(${bytes},)*2); os.execvp("borg",sys.argv[1:])'`;
  repo.state("no stock");
  repo.fails();
  repo.ok(`${limit(size + 100)} ${JOB} --seed`);
  expect(statSync(`${repo.store}/memory/${file}`).size).toBe(size + 100);
  expect(repo.sh(`${limit(100)} borg forget ${repo.scars()[0].id}`)).toMatchObject({
    status: 1,
    err: expect.stringContaining("large"),
  });
  expect([repo.scars().length, readdirSync(`${repo.store}/memory`)]).toEqual([3, [file]]);
  repo.teach("no stock");
  expect(repo.scars()).toHaveLength(4);
});

test("parallel runs of the binary each keep their scar", () => {
  const repo = new Repository();
  const names = [..."abcdefghijkl"].map((letter) => `table_${letter}`);
  for (const name of names)
    repo.write(`../bin/${name}`, `#!/bin/sh\n[ -n "$1" ] || { echo "fatal: no ${name}"; exit 1; }\n`);
  repo.ok(`for job in ${names.join(" ")}; do (borg run $job; borg run $job --create) & done; wait`);
  expect(repo.scars()).toHaveLength(names.length);
});

test("only the owner can read the store", () => {
  const repo = new Repository();
  repo.teach();
  repo.fails();
  expect(repo.ok('find "$BORG_HOME" \\( -type d ! -perm 700 \\) -o \\( -type f ! -perm 600 \\)')).toBe("");
});
