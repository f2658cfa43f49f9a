import { expect, test } from "bun:test";
import { Repository } from "../../world.ts";
import { Speaker, teachProtocol } from "./speakers.ts";

function holding(name, hold = true) {
  const repo = new Repository();
  const { id } = teachProtocol(repo);
  repo.settings({ hold });
  const agent = new Speaker(repo, name);
  return { repo, id, agent, before: (command) => agent.send(agent.format.proposed(command)) };
}

const reason = expect.stringContaining("`RATES=1 make` worked here before");
const denial = {
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
};

test.each([
  ["claude", denial],
  ["codex", denial],
  ["gemini", { decision: "deny", reason }],
])("%s is stopped once in a context", (name, answer) => {
  const { repo, id, agent, before } = holding(name);
  expect(JSON.parse(before("make"))).toEqual(answer);
  expect(before("make")).toBe("");
  expect(repo.ok("borg readout --session talk")).toBe(`held an act: ${id}\n`);
  agent.start("clear");
  expect(JSON.parse(before("make 2>&1 | tail"))).toEqual(answer);
});

test.each(["cursor", "copilot"])("%s is never stopped, even through Claude Code's settings", (name) => {
  const { agent, before } = holding(name);
  expect([before("make"), agent.send(agent.format.proposed("make"), { hook: "claude" })]).toEqual(["", ""]);
});

test("it is off by default", () => {
  expect(holding("claude", false).before("make")).toBe("");
});

test("only the invocation that failed is stopped", () => {
  const { before } = holding("claude");
  for (const command of [
    "RATES=1 make",
    "export RATES=1; make",
    "RATES=2 make",
    "CC=clang make",
    "make --version",
    "make -B",
    "make docs",
    "./job.sh",
  ])
    expect(before(command), command).toBe("");
});

test("a shared protocol stops nothing", () => {
  const { repo, id, before } = holding("claude");
  repo.ok(`borg share ${id} && rm -r "$BORG_HOME"`);
  expect(repo.records()).toHaveLength(1);
  expect(before("make")).toBe("");
});
