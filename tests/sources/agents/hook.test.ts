import { describe, expect, test } from "bun:test";
import fs from "node:fs";
import { ERROR, JOB, Repository, World } from "../../world.ts";
import { FORMATS, journal, Speaker, teachProtocol } from "./speakers.ts";

function taught(agent) {
  const repo = new Repository();
  repo.teach();
  return { repo, id: repo.scar().id, agent: new Speaker(repo, agent) };
}

/** A `pytest` that prints what `state` says, with the real one's summary. */
function withRunner(repo) {
  repo.write(
    `${repo.bin}/pytest`,
    `#!/bin/sh
[ "$(cat state)" = ok ] && { echo "===== 1 passed in 0.01s ====="; exit 0; }
printf 'E   ValueError: %s\\n===== 1 failed in 0.01s =====\\n' "$(cat state)"; exit 1\n`,
  );
  return repo;
}

describe.each(["claude", "gemini", "cursor", "copilot"])("%s", (name) => {
  test("learns a fix, and tells it once with its ID", () => {
    const repo = new Repository();
    const first = new Speaker(repo, name);
    expect(first.run("./job.sh")).toBe("");
    repo.state("ok");
    expect(first.run("./job.sh")).toBe("");
    expect(repo.scar()).toMatchObject({ error_line: ERROR, fix_edits: ["state"], session: "talk" });

    repo.state("the rates table is empty");
    const second = new Speaker(repo, name, "later");
    // An edit was one day's work, and is nothing to know in advance.
    expect(second.start()).toBe("");
    expect(second.run("./job.sh")).toContain(`editing state. (details: \`borg show ${repo.scar().id}\`)`);
    expect(second.run("./job.sh")).toBe("");
    expect(repo.stored()).not.toContain("someone@example.com");
  });
});

test("Cursor's failure event is a failure, unless the command was refused or timed out", () => {
  const repo = new Repository();
  const cursor = new Speaker(repo, "cursor");
  const call = { hook_event_name: "postToolUseFailure", tool_name: "Shell", tool_input: { command: "./job.sh" } };
  for (const failure_type of ["permission_denied", "timeout", "error"])
    cursor.send({ ...call, failure_type, error_message: ERROR });
  expect(journal(repo).map(({ outcome }) => outcome)).toEqual(["unknown", "fail"]);
});

test("a field that Claude Code may add does not make it another agent", () => {
  const { id, agent } = taught();
  expect(agent.told({ ...agent.ran("./job.sh"), timestamp: 1, novelty: {} })).toContain(id);
});

describe("an unknown outcome", () => {
  test("under Codex, only a runner's summary shows a pass", () => {
    const repo = withRunner(new Repository());
    const codex = new Speaker(repo, "codex");
    for (const command of ["pytest", "./job.sh"]) codex.run(command);
    repo.state("ok");
    for (const command of ["pytest", "./job.sh"]) codex.run(command);
    const endings = repo.scars().flatMap(({ id }) => repo.json(`borg show ${id} --json`).episodes);
    expect(Object.fromEntries(endings.map(({ cmd, ended }) => [cmd, ended]))).toEqual({
      pytest: "passed",
      "./job.sh": "gone",
    });
  });

  test("recalls for the scar's own shape, and `last` is that hint", () => {
    const { repo, id, agent } = taught("codex");
    expect(agent.run("./job.sh")).toContain(id);
    expect(agent.readout().named).toEqual([id]);
    expect(repo.json("borg show last --json").id).toBe(id);
  });

  test("recalls for a runner, but not for a command that only quotes a log", () => {
    const { repo, id, agent } = taught();
    repo.write("Makefile", "all:\n\t@./job.sh\n");
    repo.write("build.log", `${ERROR}\n`);
    for (const command of [
      "cat build.log",
      "cat build.log | tail",
      "git status; make -q; tail build.log",
      "make --version | cat build.log",
    ])
      expect(agent.run(command)).toBe("");
    expect(new Speaker(repo, "codex").run("cat build.log")).toBe("");
    expect(agent.run("make 2>&1 | tail")).toContain(id);
  });

  test("offers no protocol for output without its error", () => {
    const repo = new Repository();
    teachProtocol(repo);
    const codex = new Speaker(repo, "codex");
    repo.state("ok");
    expect(codex.run("make")).toBe("");
    repo.state("the disk is full");
    expect(codex.run("make 2>&1 | head -1")).toBe("");
  });

  const pass = (agent) => FORMATS[agent].finished("./job.sh", "", 0);
  const gemini = (llmContent) => ({ ...pass("gemini"), tool_response: { llmContent } });
  const claude = (more) => ({ ...pass("claude"), tool_response: { stdout: "", ...more } });
  test.each([
    ["claude", "backgrounded", claude({ backgroundTaskId: "b1" })],
    ["claude", "timed out", claude({ timedOutAfterMs: 100 })],
    ["claude", "interrupted", claude({ interrupted: true })],
    ["claude", "reinterpreted", claude({ returnCodeInterpretation: "No matches found" })],
    ["claude", "without a status", { ...FORMATS.claude.finished("./job.sh", "", 1), error: "Stopped" }],
    ["claude", "terminated", FORMATS.claude.finished("./job.sh", "Error: stopped", 143)],
    ["gemini", "cancelled", gemini("Command was cancelled by user before it could complete.")],
    ["gemini", "signalled", gemini("Output: (empty)\nSignal: 15\nProcess Group PGID: 4")],
    ["gemini", "backgrounded", { ...pass("gemini"), tool_input: { command: "./job.sh", is_background: true } }],
    ["cursor", "not JSON", { ...pass("cursor"), tool_output: "done" }],
    ["copilot", "still running", { ...pass("copilot"), toolResult: { textResultForLlm: "<shellId: 2 running>" } }],
  ])("%s: %s", (name, _, event) => {
    const repo = new Repository();
    const agent = new Speaker(repo, name);
    agent.run("./job.sh");
    repo.state("ok");
    expect(agent.send(event)).toBe("");
    expect(journal(repo).map(({ outcome }) => outcome)).toEqual(["fail", "unknown"]);
  });
});

describe("one run counts once", () => {
  test("a typed wrapper has its say, and its hint goes to the agent's session", () => {
    const { repo, id, agent } = taught("gemini");
    const before = journal(repo).length;
    expect(agent.run(`${JOB} && echo done`)).toBe("");
    expect(journal(repo)).toHaveLength(before + 1);
    expect(agent.readout().named).toEqual([id]);
    expect(agent.run("./job.sh")).toBe("");
  });

  test("a wrapper that a shell function added", () => {
    const repo = new Repository();
    const { out } = repo.sh(`BORG_SESSION_ID=talk ${JOB} 2>&1`);
    new Speaker(repo).send(FORMATS.claude.finished("./job.sh", out, 1));
    expect(journal(repo).map(({ via }) => via)).toEqual(["run"]);
  });

  test.each(["cursor", "copilot"])("%s also runs Claude Code's hooks", (name) => {
    const { repo, id, agent } = taught(name);
    const before = journal(repo).length;
    const event = agent.ran("./job.sh");
    expect(agent.told(event, { hook: "claude" })).toContain(id);
    expect(agent.send(event)).toBe("");
    expect(journal(repo)).toHaveLength(before + 1);
    expect(agent.send(agent.format.compacting, { hook: "claude" })).toBe("");
  });

  test("Copilot's PascalCase events", () => {
    const { repo, id } = taught();
    const tool_result = { text_result_for_llm: `${ERROR}\n<exited with exit code 1>` };
    const event = {
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command: "./job.sh" },
      tool_result,
    };
    expect(JSON.parse(new Speaker(repo).send(event)).additionalContext).toContain(id);
  });

  test("of hooks that run at once, one tells", () => {
    const { repo, agent } = taught();
    repo.write("../event.json", JSON.stringify({ ...agent.format.base("talk", repo.cwd), ...agent.ran("./job.sh") }));
    const out = repo.ok("for n in 1 2 3 4 5 6; do borg hook claude <../event.json & done; wait");
    expect(out.match(/was hit before/g)).toHaveLength(1);
  });
});

describe("what the context holds", () => {
  test("is forgotten after 30 minutes", () => {
    const { repo, id, agent } = taught();
    agent.run("./job.sh");
    const name = fs.readdirSync(`${repo.store}/sessions`).find((each) => each.endsWith(".context.json"));
    const path = `${repo.store}/sessions/${name}`;
    expect(fs.statSync(path).mode & 0o777).toBe(0o600);
    repo.write(
      path,
      repo.read(path).replace(/(?<="ms":)\d+/g, (ms) => ms - 31 * 60_000),
    );
    expect(agent.run("./job.sh")).toContain(id);
  });

  test.each([
    ["claude", true],
    ["codex", true],
    ["cursor", true],
    ["copilot", true],
    ["gemini", false],
  ])("%s signals a compaction: %p", (name, forgets) => {
    const { id, agent } = taught(name);
    agent.run("./job.sh");
    expect(agent.send(agent.format.compacting) !== "").toBe(name === "claude");
    expect(agent.run("./job.sh").includes(id)).toBe(forgets);
  });

  test("a resumed session keeps it, and a subagent has its own", () => {
    const { id, agent } = taught();
    agent.run("./job.sh");
    agent.start("resume");
    expect(agent.run("./job.sh")).toBe("");
    expect(agent.told({ ...agent.ran("./job.sh"), agent_id: "sub" })).toContain(id);
  });
});

test("steps and inline settings are learned, the hook's own environment and secrets are not", () => {
  const repo = new Repository();
  const agent = new Speaker(repo);
  repo.write("prepare.sh", "#!/bin/sh\n");
  repo.state("the table is empty");
  agent.run("./job.sh");
  agent.run("./prepare.sh --token=canary12345");
  agent.run("RATES=1 ./job.sh", { env: "REGION=north" });
  expect(repo.scar()).toMatchObject({ fix_cmd: "RATES=1 ./job.sh", fix_steps: ["./prepare.sh --token=***"] });
  expect(repo.stored()).not.toContain("canary12345");
});

test("a file that the command wrote is no edit, once the pre-tool event has marked its start", () => {
  const repo = new Repository();
  const agent = new Speaker(repo, "gemini");
  agent.run("./job.sh");
  repo.state("ok");
  const command = "./job.sh >report.txt";
  expect(agent.send(agent.format.proposed(command))).toBe("");
  agent.run(command);
  expect(repo.scar().fix_edits).toEqual(["state"]);
});

test("the end of a long output is read from the agent's file", () => {
  const { repo, id, agent } = taught();
  repo.write("../long.txt", `${"working\n".repeat(200_000)}${ERROR}\n`);
  const tool_response = { stdout: "working\n", persistedOutputPath: `${repo.root}/long.txt` };
  expect(agent.told({ ...FORMATS.claude.finished("./job.sh | cat", "", 0), tool_response })).toContain(id);
});

test("quiet learns without a word; disabled and ignored do nothing", () => {
  const { repo, agent } = taught();
  const before = journal(repo).length;
  expect(agent.run("./job.sh", { env: "BORG_DISABLE=1" })).toBe("");
  repo.settings({ ignore: ["./job.sh"] });
  expect(agent.run("./job.sh")).toBe("");
  expect(journal(repo)).toHaveLength(before);
  repo.settings({ quiet: true });
  expect([agent.start(), agent.run("./job.sh"), agent.send(agent.format.compacting)]).toEqual(["", "", ""]);
  expect(journal(repo).at(-1)).toMatchObject({ via: "agent", untold: true });
});

test.skipIf(process.getuid() === 0)("a read-only store still recalls, and never holds", () => {
  const repo = new Repository();
  teachProtocol(repo);
  repo.settings({ hold: true });
  const agent = new Speaker(repo);
  repo.ok('chmod -R a-w "$BORG_HOME"');
  const answers = [agent.run("make"), agent.start(), agent.send(agent.format.proposed("make"))];
  repo.ok('chmod -R u+w "$BORG_HOME"');
  expect(answers).toEqual([expect.stringContaining("RATES=1 make"), expect.stringContaining("RATES=1 make"), ""]);
});

test("an unusable event prints nothing, records nothing and exits 0", () => {
  const world = new World();
  const failure = FORMATS.claude.finished("./job.sh", ERROR, 1);
  const payloads = [
    ...["", "{}", "[1", "null", "\0\xff"],
    ...[
      { ...failure, cwd: `${world.cwd}/gone` },
      { ...failure, cwd: 7 },
      { ...failure, cwd: world.cwd, tool_input: { command: ["x"] } },
      { ...failure, cwd: world.cwd, tool_name: "Read" },
      { hook_event_name: "PostToolUse", cwd: world.cwd, tool_name: "Bash", tool_input: { command: "make" } },
    ].map((payload) => JSON.stringify(payload)),
  ];
  for (const words of [...Object.keys(FORMATS), "opencode", "nobody", "", "--what is this"]) {
    for (const payload of payloads)
      expect(world.sh(`borg hook ${words}`, payload)).toMatchObject({ status: 0, out: "", err: "" });
  }
  expect(world.exists(world.store)).toBe(false);
});

test("a hint that went into a file is told at the next failure", () => {
  const repo = new Repository();
  repo.teach();
  const agent = new Speaker(repo);
  agent.run(`${JOB} >../log 2>&1; echo $?`);
  expect(agent.run("./job.sh")).toContain("editing state");
});

test.each([
  ["after a guard that left early", "[ -d missing ] || exit 0\n./job.sh | tail"],
  ["after `||`", "true || ./job.sh | tail"],
  ["after a look that failed", "ls missing 2>/dev/null && ./job.sh | tail"],
  ["after a `cd` that failed", "cd missing && ./job.sh"],
])("a job that did not run %s ends no episode", (_, line) => {
  const repo = new Repository();
  const agent = new Speaker(repo);
  agent.run("./job.sh");
  repo.write("other.py", "x = 1");
  agent.run(line);
  expect(repo.scars()).toEqual([]);
});
