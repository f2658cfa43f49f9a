import { expect, test } from "bun:test";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { lineMask } from "../../src/store/old-secrets.ts";
import { JOB, Repository, World } from "../world.ts";
import { memoryIn, put, scar } from "./records.ts";

const SECRET = "hunter2xq";

/** A store as a release left it that did not know this flag. */
function leaking() {
  const repo = new Repository();
  repo.teach("no taxes");
  repo.state("the rates table is empty");
  repo.fails();
  repo.ok(`${JOB} --seed --colour ordinary`);
  repo.ok(`sed -i.old 's/--colour/--password/g; s/ordinary/${SECRET}/g' "$BORG_HOME"/{memory,journal}/*`);
  repo.ok('rm -r "$BORG_HOME"/{memory,journal}/*.old "$BORG_HOME"/masked');
  expect(repo.stored()).toContain(SECRET);
  return repo;
}

test.each([
  ["the first run", () => "! borg run -- ls ../missing"],
  ["forgetting another scar", (repo) => `borg forget ${repo.scars().at(-1).id}`],
])("%s masks the memory and the journal, and keeps IDs", (_, command) => {
  const repo = leaking();
  const { id } = repo.scars()[0];
  repo.ok(command(repo));
  expect(repo.stored()).not.toContain(SECRET);
  expect(repo.scars()[0]).toMatchObject({ id, fix_cmd: "./job.sh --seed --password ***" });
  expect(repo.ok('cat "$BORG_HOME"/journal/*')).toContain("--password ***");
  expect(repo.fails()).toContain("--seed");
});

test("a secret in a superseded line goes, and a newer version's line stays", () => {
  const { store } = new World();
  const memory = memoryIn(store);
  put(memory, scar("a", { note: `use --password ${SECRET}` }));
  const newer = '{"v":9,"note":"use --password theirs4now"}';
  appendFileSync(memory.path, `${newer}\n`);
  rmSync(`${store}/masked`, { recursive: true });
  put(memory, scar("a"));
  const text = readFileSync(memory.path, "utf8");
  expect([text.includes(SECRET), text.includes(newer)]).toEqual([false, true]);
});

test("a secret that only its command gives away goes from every field, and other words stay", () => {
  const entry = { outcome: "pass", cmd: "twine upload -p pass dist/a", operands: ["pass", "dist/a"] };
  const masked = { outcome: "pass", cmd: "twine upload -p *** dist/a", operands: ["***", "dist/a"] };
  expect(JSON.parse(lineMask()(JSON.stringify(entry)))).toEqual(masked);
});

test("an imported command is masked by its meaning", () => {
  const repo = new Repository();
  repo.ok(
    "borg import -",
    JSON.stringify({ kind: "scar", error_line: "Error: sealed", fix_steps: [`vault login ${SECRET}`] }),
  );
  expect(repo.scar().fix_steps).toEqual(["vault login ***"]);
});

test("a variable is masked by its name, a patch says so, and hashes stay", () => {
  const stored = {
    id: "ab1",
    parts: [
      { name: "API_TOKEN", value: "ab1", text: "ab1" },
      { patch: `+password = "${SECRET}"\n`, gap: null },
    ],
  };
  expect(JSON.parse(lineMask()(JSON.stringify(stored)))).toEqual({
    id: "ab1",
    parts: [
      { name: "API_TOKEN", value: "***", text: "***" },
      { patch: '+password = "***"\n', gap: "masked" },
    ],
  });
});
