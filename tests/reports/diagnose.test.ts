import { describe, expect, test } from "bun:test";
import { ERROR, JOB, Repository, World } from "../world.ts";

const event = (kind, action_id, data = {}, proposal_id = null) =>
  JSON.stringify({ kind, action_id, proposal_id, data });
const twice = (line) => [line, line];
const summary = ({ interventions }) => interventions.map((each) => [each.target, each.layer, each.evidence_count]);

describe("an event log", () => {
  const diagnose = (lines, flags = "") => new World().json(`borg diagnose --json ${flags} -`, lines.join("\n"));

  test("is tallied for each kind and action, by evidence and then target", () => {
    const lines = [
      ...twice(event("action_rejected", "b")),
      ...twice(event("action_retrying", "b")),
      event("action_retrying", "b"),
      ...twice(event("replan_exhausted", "x", {}, "p1")),
      ...twice(event("replan_exhausted", null)),
      ...twice(event("action_failed", null)),
      ...twice(event("action_succeeded", "c")),
      ...twice(event("constructor", "c")),
      event("action_failed", "b"),
      ...["", " ", "not json", "[1]", '{"kind":'],
    ];
    const found = diagnose(lines);
    expect(summary(found)).toEqual([
      ["b", "trajectory_regulation", 3],
      ["b", "environment_contract", 2],
      ["proposal:p1", "trajectory_regulation", 2],
      ["proposal:unknown", "trajectory_regulation", 2],
    ]);
    expect(found.parse_errors).toBe(3);
    expect(diagnose(lines, "--min 3").interventions).toHaveLength(1);
  });

  test("the first error text of an action decides its layer", () => {
    const found = diagnose([
      event("action_failed", "a", { error: "" }),
      event("action_failed", "a", { error: "oops", trajectory_persist_error: "Type MISMATCH" }),
      event("action_failed", "b", { reason: "reset" }),
      event("action_failed", "b", { error: "unknown tool" }),
    ]);
    expect(summary(found)).toEqual([
      ["a", "action_realization", 2],
      ["b", "trajectory_regulation", 2],
    ]);
    expect(found.interventions[0].trigger).toContain('"oops Type MISMATCH"');
  });

  test.each(["", "--json", "--markdown"])("prints no control character or token with `%s`", (flag) => {
    const token = `ghp_${"a1".repeat(18)}`;
    const line = event("action_failed", "a\x1b[2J\u202e\x9b", { error: `bad\x07\x1b]0;title\x07 ${token}` });
    const out = new World().ok(`borg diagnose ${flag} -`, twice(line).join("\n"));
    expect(out).toContain("bad");
    expect(out).not.toMatch(/[\x07\x1b\x9b\u202e]|ghp_/);
  });
});

describe("a repository's own runs", () => {
  const found = (repo, file = "") => repo.json(`borg diagnose --json ${file}`);
  const only = (repo, layer) => {
    const { interventions } = found(repo);
    expect(interventions.map((each) => each.layer)).toEqual([layer]);
    return `${interventions[0].trigger} ${interventions[0].intervention}`;
  };

  test("nothing recurs in one failure, in searches without a match, or in another repository", () => {
    const repo = new Repository();
    repo.fails();
    const other = new Repository();
    other.ok("git commit -q --amend -m unrelated");
    other.env.BORG_HOME = repo.store;
    other.sh(`${JOB}; borg run -- grep zebra state; borg run -- grep zebra state`);
    expect(found(other)).toEqual({ interventions: [], parse_errors: 0 });
    expect(other.ok("borg diagnose")).toStartWith("Nothing has gone wrong 2 times or more");
    expect(other.ok("borg diagnose --markdown")).toBe("");
  });

  test.each([
    ["./state", "environment_contract", "chmod +x"],
    ["no-such-program", "action_realization", "no-such-program"],
    ["git status --no-such-flag", "action_realization", "no-such-flag"],
    ["./job.sh", "trajectory_regulation", "2 of them in a row"],
  ])("`%s` twice is %s", (command, layer, words) => {
    const repo = new Repository();
    for (const _ of [1, 2]) repo.fails(`borg run -- ${command}`);
    expect(only(repo, layer)).toContain(words);
  });

  test("a fix that is needed again is quoted, without the edits that came along", () => {
    const repo = new Repository();
    for (const nth of [1, 2, 3]) {
      repo.fails();
      repo.ok(`echo ${nth} > aside${nth > 1}; RATES=1 ${JOB}`);
    }
    expect(only(repo, "procedural_skill")).toContain(`After "${ERROR}", \`RATES=1 ./job.sh\` passed.`);
    expect(repo.ok("borg diagnose")).toMatch(/^3× +\S*job.sh\n +`.*needed the same fix 3 times.*\n +To do: /);
    expect(repo.ok("borg diagnose; borg diagnose --markdown")).not.toContain("procedural_skill");
    expect(found(repo, "$BORG_HOME/journal/runs.jsonl")).toEqual(found(repo));
    expect(repo.ok("borg diagnose --markdown")).toMatch(/^## Recurring failures\n\n### .*\n\n- `.*job.sh`: .*RATES=1/);
  });

  test("a command that passes on plain reruns is flaky", () => {
    const repo = new Repository();
    repo.write(
      "job.sh",
      "#!/bin/sh\nrm ../ready 2>/dev/null || { touch ../ready; echo 'Error: worker lost'; exit 1; }\n",
    );
    repo.ok(`${JOB}; ${JOB}; ${JOB}; ${JOB}`);
    expect(only(repo, "trajectory_regulation")).toContain("is flaky");
  });

  test("several attempts without a pass are abandoned, until one passes", () => {
    const repo = new Repository();
    for (const flag of ["--a", "--b", "--c"]) repo.fails(`${JOB} ${flag}`);
    expect(only(repo, "trajectory_regulation")).toContain("3 different attempts");
    repo.ok(`${JOB} --seed`);
    expect(only(repo, "trajectory_regulation")).toContain("Known fix: `./job.sh --seed` worked instead.");
  });

  test("a protocol that cures an assertion again is a skill, and quotes it", () => {
    const repo = new Repository();
    repo.write("Makefile", 'all:\n\t@[ -n "$$RATES" ] || { echo "AssertionError: 1 != 2"; exit 1; }\n');
    for (const _ of [1, 2]) repo.ok("borg run -- make; RATES=1 borg run -- make");
    expect(only(repo, "procedural_skill")).toContain('Use `RATES=1 make` to avoid "AssertionError: 1 != 2"');
  });

  test("a protocol that held commands back in two sessions is a contract", () => {
    const repo = new Repository();
    repo.write("Makefile", "all:\n\t@./job.sh\n");
    repo.fails("borg run -- make");
    repo.ok("RATES=1 borg run -- make");
    const { id } = repo.records().find(({ kind }) => kind === "protocol");
    const held = (record) => `${JSON.stringify({ v: 1, ms: 1, deed: "held", id: record })}\n`;
    for (const name of ["a", "b"])
      repo.write(`${repo.store}/sessions/${name}.jsonl`, `${held(id)}torn\n${held("other")}`);
    expect(only(repo, "environment_contract")).toMatch(/held back 2 times.*`RATES=1 make`/);
  });
});

test("a simulated history is diagnosed by shape", () => {
  const found = new World().json("borg simulate --corpus refactor --turns 60 | borg diagnose --json -");
  expect(found.parse_errors).toBe(0);
  expect(summary(found)).toContainEqual(["pytest", "procedural_skill", expect.any(Number)]);
});

test.each([
  ["--min 0", 2, "--min must be a whole number"],
  ["--json --markdown", 2, "not both"],
  ["missing.jsonl", 1, "cannot read missing.jsonl"],
])("refuses `%s`", (words, status, cause) => {
  expect(new World().sh(`borg diagnose ${words}`)).toMatchObject({ status, err: expect.stringContaining(cause) });
});
