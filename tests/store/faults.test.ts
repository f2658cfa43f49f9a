import { expect, test } from "bun:test";
import { lstatSync, readdirSync } from "node:fs";
import { explanationOf } from "../../src/support/refusal.ts";
import { ERROR, JOB, Repository } from "../world.ts";

const ROOT = process.getuid() === 0;
const TOMORROW = Date.now() + 86_400_000;

test.if(ROOT)("all that root leaves under a user's home is that user's", () => {
  const repo = new Repository();
  delete repo.env.BORG_HOME;
  repo.ok("chown 65534:65534 ~");
  repo.teach();
  repo.fails();
  repo.ok("borg setup claude");
  const left = readdirSync(repo.home, { recursive: true });
  expect(left.length).toBeGreaterThan(10);
  expect(left.filter((name) => lstatSync(`${repo.home}/${name}`).uid !== 65534)).toEqual([]);
});

test("doctor names a file of the store that cannot be written", () => {
  const repo = new Repository();
  repo.teach();
  repo.ok("chmod 400 ../store/journal/runs.jsonl");
  const { status, out } = repo.sh(`${ROOT ? "setpriv --bounding-set=-dac_override" : ""} borg doctor`);
  expect([status, out]).toEqual([1, expect.stringMatching(/runs\.jsonl cannot be written.*chown/s)]);
});

test("a full disk is told in words, with a way out", () => {
  const fault = Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  expect(explanationOf(fault)).toMatch(/^cannot use a file: no space left on device; free some room/);
});

test("a shared fix from a clock that ran ahead gives way to a later one", () => {
  const repo = new Repository();
  repo.write(
    ".borg/scars.jsonl",
    JSON.stringify({ kind: "scar", error_line: ERROR, shape: "./job.sh", fix_steps: ["make rates"], ms: TOMORROW }),
  );
  expect(repo.fails()).toContain("make rates");
  repo.ok(`${JOB} --seed`);
  expect(repo.fails()).toContain("--seed");
});

test("a stored fix from a clock that ran ahead gives way to an imported one", () => {
  const repo = new Repository();
  repo.ok("borg import -", JSON.stringify({ kind: "scar", error_line: ERROR, fix_steps: ["make old"], ms: 1 }));
  const memory = `${repo.store}/memory/${readdirSync(`${repo.store}/memory`)[0]}`;
  repo.write(memory, repo.read(memory).replace(/"ms":\d+/g, `"ms":${TOMORROW}`));
  repo.ok(
    "borg import -",
    JSON.stringify({ kind: "scar", error_line: ERROR, fix_steps: ["make rates"], ms: Date.now() }),
  );
  expect(repo.scar().fix_steps).toEqual(["make rates"]);
});
