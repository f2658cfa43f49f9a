import { expect, test } from "bun:test";
import { decode, encode } from "../../src/store/lines.ts";
import { fullRecordJson } from "../../src/views/json.ts";
import { ERROR, JOB, Repository } from "../world.ts";

const invocation = (launcher, flags = [], dir = ".") => ({ launcher, flags, dir });

/** A scar's line as format 2 had it. */
function line(parts, retry, fields = {}) {
  const failed = { cmd: "./job.sh", shape: "./job.sh", dir: ".", file: null, files: [], tests: [], recommended: [] };
  const episode = {
    ms: 5000,
    ended: "passed",
    failed,
    retry: { prefix: "", settings: [], change: null, ...retry },
    parts,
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
  const error = { fp: "f".repeat(16), error_line: ERROR, class: "failed", evidence: [ERROR], local: false };
  const derived = { advice: [{ episode: 0, parts: parts.map((_, nth) => nth), firm: false }], family: "", rules: 1 };
  const standing = { successes: 7, misses: 2, missed_in: ["s"], ms: 5000, note: "ask first", earlier: [] };
  const record = { kind: "scar", ...about, ...error, ...standing, episodes: [episode], ...derived, ...fields };
  return JSON.stringify({ v: 2, reader: "3", key: `scar:${record.fp}`, ...record });
}

const FLAG = [
  [{ kind: "flag", flag: "--seed" }],
  {
    text: "./job.sh --seed",
    change: { from: invocation(""), to: invocation("", ["--seed"]) },
    work: { shape: "./job.sh", operands: [], selection: [], filters: [] },
    rewrite: { from: ["./job.sh"], to: ["./job.sh", "--seed"] },
  },
];

test.each([
  ["a flag", ...FLAG, "./job.sh --seed"],
  ["a launcher", [{ kind: "launcher", from: "", to: "sudo" }], { text: "sudo ./job.sh" }, "sudo ./job.sh"],
  [
    "a replacement",
    [{ kind: "replacement", because: "named", dropped: ["./job.sh"], added: ["./work.sh"] }],
    { text: "./work.sh", rewrite: { from: ["./job.sh"], to: ["./work.sh"] } },
    "./work.sh",
  ],
  [
    "a directory and a variable",
    [
      { kind: "variable", name: "A", value: "1", text: "1" },
      { kind: "directory", dir: "api" },
    ],
    { text: "./job.sh", change: { from: invocation(""), to: invocation("", [], "api") } },
    "cd api && A=1 ./job.sh",
  ],
])("a scar of format 2 keeps its fix, counts and note: %s", (_, parts, retry, fix_cmd) => {
  const { record } = decode(encode(decode(line(parts, retry)).record, "4"));
  expect(fullRecordJson(record)).toMatchObject({
    id: "0123456789",
    fix_cmd,
    successes: 7,
    misses: 2,
    note: "ask first",
  });
});

test("what a person dropped stays dropped", () => {
  const { record } = decode(
    line(...FLAG, { advice: [], correction: { kept: null, dropped: ["flag --seed"], steps: [] } }),
  );
  expect(fullRecordJson(record)).toMatchObject({ has_advice: false, episodes: [{ cmd: "./job.sh --seed" }] });
});

function withMemory(lines) {
  const repo = new Repository();
  const { repo: name } = JSON.parse(repo.ok(`${JOB}; ${JOB} --seed; borg export; borg forget --all >&2`));
  repo.ok(`cat >"$BORG_HOME/memory/${name}.jsonl"`, `${lines.join("\n").replaceAll('"shop"', `"${name}"`)}\n`);
  return repo;
}

test("its counts go on from where they were", () => {
  const repo = withMemory([line(...FLAG)]);
  expect(repo.fails()).toEndWith("`./job.sh --seed` passed. (note: ask first)");
  repo.ok(`${JOB} --seed`);
  expect(repo.scar()).toMatchObject({ successes: 8, misses: 2 });
});

test("two scars that are one to today's fingerprinter keep both their notes and episodes", () => {
  const other = { id: "9876543210", fp: "e".repeat(16), note: "join the VPN" };
  const repo = withMemory([
    line(...FLAG),
    line([{ kind: "step", cmd: "make seed", dir: "." }], { text: "./job.sh" }, other),
  ]);
  const { note, episodes } = repo.json(`borg show --json ${repo.scar().id}`);
  expect([note, episodes.length]).toEqual(["join the VPN; ask first", 2]);
});
