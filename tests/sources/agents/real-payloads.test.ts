import { expect, test } from "bun:test";
import { ERROR, JOB, Repository } from "../../world.ts";

function claude(repo, command, error, cwd = repo.cwd, program = "borg") {
  const outcome = error
    ? { hook_event_name: "PostToolUseFailure", error: `Exit code 1\n${error}` }
    : { hook_event_name: "PostToolUse", tool_response: { stdout: "" } };
  return repo.ok(
    `${program} hook claude`,
    JSON.stringify({ session_id: "talk", cwd, tool_name: "Bash", tool_input: { command }, ...outcome }),
  );
}

test("Claude Code's directory after a passing cd is not entered twice", () => {
  const repo = new Repository();
  repo.write("api/Makefile", "all:\n");
  repo.write("api/api/file", "");
  repo.commit();
  claude(repo, "make", "make: *** No targets specified and no makefile found.  Stop.");
  claude(repo, "cd api && make", "", `${repo.cwd}/api`);
  expect(repo.scar().fix_cmd).toBe("cd api && make");
});

test("what a wrapped run could not store, the hook learns", () => {
  const repo = new Repository();
  claude(repo, JOB, ERROR);
  claude(repo, `RATES=1 ${JOB}`, "");
  expect(repo.scar().fix_cmd).toBe("RATES=1 ./job.sh");
});

test("a sandbox's proxy is no fix", () => {
  const repo = new Repository();
  repo.fails();
  repo.ok(`echo ok >state; SANDBOX_RUNTIME=1 HTTPS_PROXY=http://localhost:3128 ${JOB}`);
  expect(repo.ok(`borg show ${repo.scar().id}`)).not.toMatch(/PROXY|SANDBOX/);
});

test("a hint gives the program's path if its name would not start it", () => {
  const repo = new Repository();
  repo.teach();
  expect(claude(repo, "./job.sh", ERROR, repo.cwd, `PATH=/usr/bin:/bin ${repo.bin}/borg`)).toContain(
    `\`${repo.bin}/borg show `,
  );
});

test("so does a readout", () => {
  const repo = new Repository();
  repo.teach();
  repo.fails();
  expect(repo.ok(`borg show last >/dev/null; PATH=/usr/bin:/bin ${repo.bin}/borg readout`)).toContain(
    `\`${repo.bin}/borg outcome `,
  );
});

test("Copilot's slow command ends in a read_bash, with its long output in a file", () => {
  const repo = new Repository();
  const rows = [
    { type: "tool.execution_start", data: { toolCallId: "a", toolName: "bash", arguments: { command: "./job.sh" } } },
    {
      type: "tool.execution_complete",
      data: { toolCallId: "a", result: { content: "<command with shellId: 2 is still running after 30 seconds>" } },
    },
  ];
  repo.teach();
  repo.write(
    `${repo.home}/.copilot/session-state/talk/events.jsonl`,
    rows.map((row) => JSON.stringify(row)).join("\n"),
  );
  repo.write("../long", `${ERROR}\n`);
  const textResultForLlm = `Output too large to read at once (40 KB). Saved to: ${repo.root}/long\n<shellId: 2 completed with exit code 1>`;
  const event = {
    sessionId: "talk",
    cwd: repo.cwd,
    toolName: "read_bash",
    toolArgs: { shellId: "2" },
    toolResult: { textResultForLlm },
  };
  expect(repo.ok("borg hook copilot postToolUse", JSON.stringify(event))).toContain("editing state");
});

test("doctor notices hooks that Codex has not been told to trust", () => {
  const repo = new Repository();
  const state = () =>
    JSON.parse(repo.sh("borg doctor --json").out).find(({ subject }) => subject === "Codex CLI").state;
  repo.ok("borg setup codex");
  expect(state()).toBe("note");
  const trust = (event) => `[hooks.state."${repo.home}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:1"\n`;
  repo.write(`${repo.home}/.codex/config.toml`, trust("post_tool_use"));
  expect(state()).toBe("note");
  repo.write(`${repo.home}/.codex/config.toml`, trust("post_tool_use") + trust("subagent_start"));
  expect(state()).toBe("ok");
});
