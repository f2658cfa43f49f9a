import { ERROR } from "../../world.ts";

export const FAILS = ["./job.sh", 1, ERROR];
export const SEEDED = ["./job.sh --seed", 0, ""];

/** Writes a session of Claude Code's, from runs as `[command, status, output]`. */
export function session(repo, name, runs, daysAgo = 30, cwd = repo.cwd) {
  const rows = runs.flatMap(([command, status, output], id) => [
    ["assistant", { type: "tool_use", id, name: "Bash", input: { command } }],
    [
      "user",
      {
        type: "tool_result",
        tool_use_id: id,
        is_error: status > 0,
        content: status ? `Exit code ${status}\n${output}` : output,
      },
    ],
  ]);
  repo.epoch ??= Date.now();
  const lines = rows.map(([type, block], nth) => {
    const timestamp = new Date(repo.epoch - daysAgo * 86_400_000 + nth * 1000).toISOString();
    return `${JSON.stringify({ type, sessionId: name, cwd, timestamp, message: { content: [block] } })}\n`;
  });
  const path = `${repo.home}/.claude/projects/shop/${name}.jsonl`;
  repo.write(path, lines.join(""));
  return path;
}

export const HUNK = "@@ -1 +1 @@\n-the rates table is empty\n+ok\n";
export const PATCH = "*** Begin Patch\n*** Update File: state\n@@\n-the rates table is empty\n+ok\n*** End Patch\n";

const EPOCH = Date.now();

/** Rows as JSON lines, `gap` milliseconds apart. */
export function timed(rows, daysAgo = 30, gap = 5000) {
  const timeOf = (nth) => new Date(EPOCH - daysAgo * 86_400_000 + nth * gap);
  return rows.map((row, nth) => `${JSON.stringify({ timestamp: timeOf(nth), ...row })}\n`).join("");
}

/** The text of a session of Codex's. */
export function rollout(meta, payloads, daysAgo, gap) {
  const rows = payloads.flat().map((payload) => ({ type: "response_item", payload }));
  return timed([{ type: "session_meta", payload: { id: "one", ...meta } }, ...rows], daysAgo, gap);
}

export function writeRollout(repo, text, name = "sessions/rollout-one.jsonl") {
  repo.write(`${repo.home}/.codex/${name}`, text);
}

export function call(name, call_id, input, output) {
  return [
    { type: "function_call", name, call_id, arguments: JSON.stringify(input) },
    { type: "function_call_output", call_id, output },
  ];
}

export function reply(state, output = "") {
  return `Chunk ID: 1\nWall time: 0.1 seconds\nProcess ${state}\nOutput:\n${output}`;
}

export function exec([cmd, status, output], id = cmd) {
  return call("exec_command", id, { cmd }, reply(`exited with code ${status}`, output));
}

export function item(cwd, [script, exit_code, aggregated_output], id = script) {
  const command = ["bash", "-lc", script];
  const fields = { type: "CommandExecution", id, command, cwd: `file://${cwd}`, exit_code, aggregated_output };
  return { type: "item_completed", item: fields };
}
