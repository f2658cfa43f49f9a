import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { fixOf, withAdvice } from "../../src/learning/advice/advice.ts";
import { bounded } from "../../src/learning/advice/scar.ts";
import { patchOf as patchOfFix, summaryOf } from "../../src/learning/fix/fix.ts";
import { decode, encode } from "../../src/store/lines.ts";
import { BINARY, ERROR, JOB, Repository } from "../world.ts";
import { scar } from "./records.ts";

const patchOf = (path, from, to) =>
  `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1,1 +1,1 @@\n-${from}\n+${to}\n`;

/** A scar's line as format 1 had it. */
function line(fields) {
  const fix = {
    fix_cmd: null,
    fix_edits: [],
    fix_steps: [],
    fix_moved: null,
    change: null,
    patch: "",
    patch_gap: null,
    portable: false,
  };
  const about = {
    id: "0123456789",
    repo: "shop",
    shape: "./job.sh",
    failed_cmd: "./job.sh",
    origin: "own",
    session: "s",
    tree: "t",
  };
  const error = {
    fp: "f".repeat(16),
    error_line: ERROR,
    class: "failed",
    evidence: [ERROR],
    local_to: null,
    note: null,
  };
  const record = {
    kind: "scar",
    ...about,
    successes: 3,
    misses: 1,
    missed_in: ["s"],
    ms: 5000,
    ...error,
    ...fix,
    earlier: [],
    ...fields,
  };
  return JSON.stringify({ v: 1, reader: "1", key: `scar:${record.fp}`, ...record });
}

function withMemory(lines) {
  const repo = new Repository();
  const { repo: name } = JSON.parse(repo.ok(`${JOB}; ${JOB} --seed; borg export; borg forget --all >&2`));
  const path = `${repo.store}/memory/${name}.jsonl`;
  mkdirSync(`${repo.store}/memory`, { recursive: true });
  writeFileSync(path, `${lines.join("\n").replaceAll('"repo":"shop"', `"repo":"${name}"`)}\n`);
  return { repo, path };
}

test("any fix of format 1 is the same fix today", () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z]{1,3}(?:\.md| b\.py|\.lock)?$/), { maxLength: 6 });
  const invocation = fc.record({ launcher: fc.constantFrom("a", "b"), flags: names, dir: fc.constantFrom(".", "api") });
  const settings = names.map((all) => all.map((name) => ({ name, value: "1", text: "1" })));
  const fix = fc.record({
    command: fc.option(fc.record({ from: invocation, to: invocation, settings })),
    fix_edits: names,
    fix_steps: names,
    fix_moved: fc.option(fc.constant("a git pull")),
    patch_gap: fc.constantFrom(null, "cut", "masked", "withheld"),
    local_to: fc.option(fc.constantFrom("", "a.c")),
  });
  const property = fc.property(fix, ({ command, ...rest }) => {
    const change = command && JSON.parse(JSON.stringify(command));
    const cd = change && change.from.dir !== change.to.dir ? `cd ${change.to.dir === "." ? ".." : "api"} && ` : "";
    const patch = rest.fix_edits
      .slice(rest.patch_gap ? 1 : 0)
      .map((path) => patchOf(path, "a", "b"))
      .join("");
    const given = {
      ...rest,
      change,
      patch,
      fix_cmd: change && `${cd}${change.settings.map(({ name }) => `${name}=1 `).join("")}make`,
    };
    fc.pre(!!change || rest.fix_edits.length + rest.fix_steps.length > 0);
    const migrated = decode(line(given)).record;
    const kept = fixOf(decode(encode(migrated, "2")).record);
    expect(given).toMatchObject({ ...summaryOf(kept), ...patchOfFix(kept) });
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test("a record keeps its ID, counts, note and fixes, and its earlier fixes become episodes", () => {
  const earlier = [
    { fix_cmd: null, fix_edits: [], fix_steps: ["make seed"], fix_moved: null, successes: 2, misses: 0, ms: 900 },
  ];
  const kept = {
    id: "0123456789",
    successes: 3,
    misses: 1,
    ms: 5000,
    note: "ask first",
    earlier,
    fix_edits: ["state"],
    patch: patchOf("state", "the rates table is empty", "ok"),
  };
  const { repo, path } = withMemory([line(kept)]);
  expect(repo.json("borg show 0123 --json")).toMatchObject({
    ...kept,
    episodes: [
      { ms: 5000, edits: ["state"] },
      { ms: 900, steps: ["make seed"] },
    ],
  });
  expect(readFileSync(path, "utf8")).toStartWith('{"v":3,');
  expect(repo.fails()).toEndWith("it passed after editing state. (note: ask first)");
  repo.ok("borg fix --yes");
  expect(repo.scar()).toMatchObject({ id: "0123456789", successes: 4, note: "ask first", earlier });
});

test("a noisy record keeps its fields, and gets a hint once another episode tells its parts apart", () => {
  const fix = { fix_edits: ["a", "b", "c"], fix_steps: ["./one.sh", "./two.sh"], patch_gap: "withheld" };
  const { repo } = withMemory([line(fix)]);
  repo.write("two.sh", "#!/bin/sh\necho ok >state\n");
  expect([repo.fails(), repo.scar()]).toMatchObject(["", { fix_edits: fix.fix_edits, fix_steps: fix.fix_steps }]);
  repo.ok(`borg run ./two.sh; ${JOB}; git checkout -q state`);
  expect(repo.fails()).toEndWith("it passed after running `./two.sh`.");
});

test("a migration that is killed at any point loses nothing", async () => {
  const name = (n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  const lines = Array.from({ length: 300 }, (_, n) => {
    const error_line = `KeyError: 'key_${name(n)}'`;
    return line({
      id: `${n}`.padStart(10, "0"),
      fp: `${n}`.padStart(16, "0"),
      error_line,
      evidence: [error_line],
      fix_steps: ["make"],
    });
  });
  const { repo, path } = withMemory(lines);
  const original = readFileSync(path);
  const folder = `${repo.store}/memory`;
  for (const delay of [0, 0, 1, 3, 8]) {
    writeFileSync(path, original);
    const before = readdirSync(folder).join();
    const child = Bun.spawn([BINARY, "list"], { cwd: repo.cwd, env: repo.env, stdout: "ignore" });
    // The rewrite has begun when its temporary file is there, and is over when the file has changed.
    while (readdirSync(folder).join() === before && readFileSync(path).equals(original));
    await Bun.sleep(delay);
    child.kill("SIGKILL");
    await child.exited;
    expect(repo.scars().filter(({ fix_steps, successes }) => fix_steps[0] === "make" && successes === 3)).toHaveLength(
      300,
    );
  }
  expect(readdirSync(folder)).toHaveLength(1);
});

test("however full its episodes, a scar's line leaves room for 2,000 in 50 MB, and keeps its advice", () => {
  const text = (most) => fc.nat(most).map((length) => "x".repeat(length));
  const edit = (path) =>
    text(5000).map((added) => ({ kind: "edit", path, patch: patchOf(path, "a", `b${added}`), gap: null }));
  const step = text(600).map((cmd) => ({ kind: "step", cmd: `./${cmd}`, dir: "." }));
  const parts = fc.tuple(edit("rates.py"), edit("a.py"), edit("b.py"), fc.array(step, { maxLength: 16 }));
  const episode = fc.tuple(parts, text(4000)).map(([all, cmd]) => ({
    ms: 1,
    ended: "passed",
    failed: { cmd, shape: "make", dir: ".", file: null, files: [], tests: [], recommended: [] },
    retry: { prefix: "", settings: [], text: cmd, dir: "." },
    parts: all.flat(),
  }));
  const property = fc.property(fc.array(episode, { minLength: 1, maxLength: 6 }), (episodes) => {
    const facts = scar("a", { error_line: "Error: no rates" });
    const full = withAdvice({ ...facts, episodes: bounded({ ...facts, episodes }) });
    // A tenth more may be superseded lines.
    expect(encode(full, "2").length * 2000 * 1.1).toBeLessThan(50_000_000);
    expect(patchOfFix(fixOf(full)).patch).toContain(episodes[0].parts[0].patch);
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});
