import { expect, test } from "bun:test";
import { Gated } from "../learning/gated.ts";
import { JOB, Repository } from "../world.ts";

function noisy() {
  const repo = new Gated();
  repo.episode(["./a.sh", "./a.sh again", "./cure.sh --all"], ["a", "b"]);
  return { repo, edit: `borg edit ${repo.scar().id}` };
}

test("--only picks from an episode that had no advice, and outlasts later episodes", () => {
  const { repo, edit } = noisy();
  expect(repo.ok(`${edit} --only cure.sh --only b.py`)).toContain("running `./cure.sh --all` and editing b.py");
  for (let turn = 0; turn < 6; turn++) repo.episode(["./b.sh"]);
  expect(repo.advice()).toBe("it passed after running `./cure.sh --all` and editing b.py.");
  expect(repo.shown()).toMatch(/Why +run .\/cure.sh --all \(you chose it\).*\+more/s);
});

test("--drop lets the rest speak, also in later episodes", () => {
  const { repo, edit } = noisy();
  repo.ok(`${edit} --drop ./a.sh --drop './a.sh ag' --drop a.py`);
  expect(repo.scar()).toMatchObject({ fix_steps: ["./cure.sh --all"], fix_edits: ["b.py"] });
  repo.episode(["./a.sh", "./cure.sh --all"]);
  expect(repo.scar()).toMatchObject({ fix_steps: ["./cure.sh --all"], fix_edits: [] });
});

test("a variable is named by its name, and a step is masked, can be dropped again and survives an export", () => {
  const repo = new Repository();
  repo.state("the table is empty");
  repo.fails();
  repo.ok(`RATES=1 NOISE=2 ${JOB}`);
  const edit = `borg edit ${repo.scar().id}`;
  repo.ok(`${edit} --drop NOISE --step 'vpn up --token=canary12345' --step 'make seed'; ${edit} --drop make`);
  const expected = { fix_cmd: "RATES=1 ./job.sh", fix_steps: ["vpn up --token=***"] };
  expect([repo.scar(), repo.stored().includes("canary12345")]).toMatchObject([expected, false]);
  repo.ok("borg export >../all; borg forget --all; borg import ../all");
  expect(repo.scar()).toMatchObject(expected);
});

test("a scar that is only a note takes a step", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok("borg note last 'ask first'");
  repo.ok(`borg edit ${repo.scar().id} --step 'make seed'`);
  expect(repo.fails()).toEndWith("after running `make seed`. (note: ask first)");
});

test("bad input names its cause and changes nothing", () => {
  const { repo, edit } = noisy();
  repo.ok(`${edit} --only ./cure.sh`);
  const before = repo.stored();
  for (const [flags, status, cause] of [
    ["", 2, "say what to change"],
    ["--only", 2, "--only needs a value"],
    ["--step ' '", 2, "a step cannot be empty"],
    ["--step $'a\\nb'", 2, "one line"],
    ["--drop c.py", 1, 'has no part "c.py"'],
    ["--only ''", 1, 'has no part ""'],
    ["--only ./a.", 1, "names 2 parts"],
    ["--drop ./cure.sh", 1, "no advice"],
    ["--only a.py --drop a.py", 1, "both kept and dropped"],
    ["--step a --step b --step c", 1, "at most 3 parts"],
  ])
    expect(repo.sh(`${edit} ${flags}`)).toMatchObject({ status, err: expect.stringContaining(cause) });
  expect(repo.stored()).toBe(before);
});

test("share --all takes the scars with advice, in lines with the fix and no episodes", () => {
  const { repo } = noisy();
  expect(repo.ok("borg share --all")).toStartWith("Nothing to share");
  expect(repo.sh(`borg share ${repo.scar().id}`).err).toContain("has no advice");
  for (const name of ["taxes", "prices"]) {
    repo.says(`Error: no ${name}`);
    repo.episode(["./cure.sh"]);
  }
  const { id } = repo.scars().find(({ error_line }) => error_line.includes("prices"));
  repo.ok(`for n in 1 2 3 4; do BORG_SESSION_ID=$n borg outcome ${id} failed; done; borg share --all`);
  const [line, ...others] = repo.read(".borg/scars.jsonl").trim().split("\n").map(JSON.parse);
  expect([line, others]).toMatchObject([
    { v: 2, error_line: "Error: no taxes", fixes: [{ parts: [{ kind: "step", cmd: "./cure.sh", dir: "." }] }] },
    [],
  ]);
  expect(Object.keys(line).sort().join(" ")).toBe(
    "class error_line evidence failed_cmd family fixes fp gave_way_to kind local ms notes reader shape v",
  );
  expect(repo.sh(`borg share --all ${id}`).status).toBe(2);
});

test("a tiny patch follows the hint on a terminal, but not a longer one or a stranger's", async () => {
  const repo = new Repository();
  const shown = async () => (await repo.terminal(`NO_COLOR=1 ${JOB}`)).shown.split(/was hit before.*\r\n/)[1];
  repo.teach();
  expect(await shown()).toBe("    -the rates table is empty\r\n    +ok\r\n");
  repo.ok("borg export >../all; borg forget --all; borg import ../all");
  expect(await shown()).toBe("");
  repo.ok(
    `seq 5 >rates; echo ok >state; ${JOB}; rm rates; git checkout -q state; borg edit last --only rates --only state`,
  );
  expect(await shown()).toBe("");
});
