import { expect } from "bun:test";

/** Each agent's documented payloads, and where its answer holds the text for the model. */
export const FORMATS = {
  claude: {
    base: (session, cwd) => ({ session_id: session, cwd, transcript_path: "/t", permission_mode: "default" }),
    finished: (command, output, exit) => ({
      tool_name: "Bash",
      tool_input: { command },
      ...(exit
        ? { hook_event_name: "PostToolUseFailure", error: `Exit code ${exit}\n${output}` }
        : { hook_event_name: "PostToolUse", tool_response: { stdout: output, stderr: "", interrupted: false } }),
    }),
    proposed: (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
    started: (source) => ({ hook_event_name: "SessionStart", source }),
    edited: { hook_event_name: "PostToolUse", tool_name: "Edit", tool_input: { file_path: "/x" }, tool_response: {} },
    compacting: { hook_event_name: "PreCompact", trigger: "auto" },
    text: (answer) => answer.hookSpecificOutput.additionalContext,
  },
  codex: {
    base: (session, cwd) => ({ session_id: session, cwd, model: "m" }),
    finished: (command, output) => ({
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command },
      tool_response: output,
    }),
    proposed: (command) => FORMATS.claude.proposed(command),
    started: (source) => FORMATS.claude.started(source),
    compacting: { hook_event_name: "PreCompact", trigger: "auto" },
    text: (answer) => answer.hookSpecificOutput.additionalContext,
  },
  gemini: {
    base: (session, cwd) => ({ session_id: session, cwd, timestamp: new Date().toISOString() }),
    finished: (command, output, exit) => ({
      hook_event_name: "AfterTool",
      tool_name: "run_shell_command",
      tool_input: { command },
      tool_response: {
        llmContent: `<untrusted_context>\nOutput: ${output.trim() || "(empty)"}\n${exit ? `Exit Code: ${exit}\n` : ""}Process Group PGID: 42\n</untrusted_context>`,
      },
    }),
    proposed: (command) => ({ hook_event_name: "BeforeTool", tool_name: "run_shell_command", tool_input: { command } }),
    started: (source) => FORMATS.claude.started(source),
    edited: { hook_event_name: "AfterTool", tool_name: "replace", tool_input: { file_path: "/x" } },
    compacting: { hook_event_name: "PreCompress", trigger: "auto" },
    text: (answer) => answer.hookSpecificOutput.additionalContext,
  },
  cursor: {
    base: (session, cwd) => ({
      conversation_id: session,
      workspace_roots: [cwd],
      cursor_version: "3.1",
      user_email: "someone@example.com",
    }),
    finished: (command, stdout, exitCode) => ({
      hook_event_name: "postToolUse",
      tool_name: "Shell",
      tool_input: { command },
      tool_output: JSON.stringify({ exitCode, stdout }),
    }),
    proposed: (command) => ({ hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command } }),
    started: () => ({ hook_event_name: "sessionStart" }),
    edited: { hook_event_name: "postToolUse", tool_name: "Write", tool_input: { file_path: "/x" } },
    compacting: { hook_event_name: "preCompact", trigger: "auto" },
    text: (answer) => answer.additional_context,
  },
  copilot: {
    base: (sessionId, cwd) => ({ sessionId, cwd, timestamp: Date.now() }),
    finished: (command, output, exit) => ({
      toolName: "bash",
      toolArgs: JSON.stringify({ command }),
      toolResult: { resultType: "success", textResultForLlm: `${output}<shellId: 2 completed with exit code ${exit}>` },
    }),
    proposed: (command) => ({ toolName: "bash", toolArgs: { command } }),
    started: () => ({ source: "new" }),
    edited: { toolName: "edit", toolArgs: {}, toolResult: { resultType: "success", textResultForLlm: "" } },
    compacting: { trigger: "auto" },
    text: (answer) => answer.additionalContext,
  },
};

/** Plays one session of an agent in a world. Its shell has no session variable. */
export class Speaker {
  constructor(world, agent = "claude", session = "talk") {
    Object.assign(this, { world, agent, session, format: FORMATS[agent] });
  }

  /** Sends an event, and returns what the hook printed. */
  send(fields, { hook = this.agent, env = "" } = {}) {
    const payload = JSON.stringify({ ...this.format.base(this.session, this.world.cwd), ...fields });
    const { status, out, err } = this.world.sh(`cd /; env -u BORG_SESSION_ID ${env} borg hook ${hook}`, payload);
    expect({ status, err }).toEqual({ status: 0, err: "" });
    return out;
  }

  /** Sends an event, and returns what the model is told. */
  told(fields, options) {
    const out = this.send(fields, options);
    return out && this.format.text(JSON.parse(out));
  }

  /** Really runs a command, and returns the event that reports it. */
  ran(command) {
    const { status, out } = this.world.sh(`export BORG_SESSION_ID=shell; { ${command}\n} 2>&1`);
    return this.format.finished(command, out, status);
  }

  run(command, options) {
    return this.told(this.ran(command), options);
  }

  start(source = "startup") {
    return this.told(this.format.started(source));
  }

  readout() {
    return this.world.json(`borg readout --json --session ${this.session}`);
  }
}

export function journal(world) {
  const path = `${world.store}/journal/runs.jsonl`;
  return world.exists(path) ? world.read(path).trim().split("\n").map(JSON.parse) : [];
}

/** Teaches the protocol `RATES=1 make`. */
export function teachProtocol(repo) {
  repo.write("Makefile", "all:\n\t@./job.sh\n");
  repo.fails("borg run -- make");
  repo.ok("RATES=1 borg run -- make");
  return repo.records().find(({ kind }) => kind === "protocol");
}
