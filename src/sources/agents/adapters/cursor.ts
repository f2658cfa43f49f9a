import { type Agent, TIMEOUT_SECONDS } from "../agent.ts";
import type { Happening, Result } from "../event.ts";
import { countOf, directoryFrom, fieldsOf, joined, type Payload, startedFrom, textOf } from "../payload.ts";

const STATUS_LINE = /^(?:Command (?:failed|exited) with )?(?:exit )?code:? (\d+)\.?(?:\r?\n|$)/i;

function success(given: unknown): Result | undefined {
  const { exitCode, stdout, stderr, output } = fieldsOf(given);
  const streams = joined(stdout, stderr) || joined(output);
  const exit = countOf(exitCode) ?? null;
  if (streams || exit !== null) return { output: streams, exit };
  return typeof given === "string" ? { output: given, exit } : undefined;
}

function failure({ error_message: message, failure_type: type, is_interrupt }: Payload): Result | undefined {
  // A command that was refused never ran.
  if (typeof message !== "string" || type === "permission_denied") return undefined;
  const [line = "", status] = STATUS_LINE.exec(message) ?? [];
  const interrupted = !!is_interrupt || type === "timeout";
  // The event has no field for a status, but an `error` is a failure all the same.
  return { output: message.slice(line.length), exit: Number(status) || (type === "error" ? 1 : null), interrupted };
}

function happening(payload: Payload): Happening | undefined {
  // Hooks taken from Claude Code's settings may keep its spelling.
  const event = textOf(payload.hook_event_name)?.toLowerCase();
  const tool = payload.tool_name;
  if (event === "sessionstart") return startedFrom(payload.source);
  if (event === "precompact") return { kind: "compacting" };
  if (event === "afterfileedit" || (event === "posttooluse" && tool === "Write")) return { kind: "edited" };
  const command = tool === "Shell" || tool === "Bash" ? textOf(fieldsOf(payload.tool_input).command) : undefined;
  const result =
    event === "posttooluse" ? success(payload.tool_output) : event === "posttoolusefailure" && failure(payload);
  const call = { callId: textOf(payload.tool_use_id), durationMs: countOf(payload.duration) };
  return command && result ? { kind: "finished", command, ...call, ...result } : undefined;
}

/** Cursor may take silence for a refusal before a tool, so it has no `deny`. Its subagentStart takes no context. */
export const cursor: Agent = {
  name: "cursor",
  title: "Cursor",
  read(payload) {
    const what = happening(payload);
    const base = textOf(payload.cwd) ?? [payload.workspace_roots].flat()[0];
    const cwd = directoryFrom(base, fieldsOf(payload.tool_input).working_directory);
    return what && { ...what, session: textOf(payload.conversation_id) ?? textOf(payload.session_id), cwd };
  },
  context: (text) => ({ additional_context: text }),

  folder: (home) => `${home}/.cursor`,
  files: { user: "hooks.json", project: ".cursor/hooks.json" },
  hooks: {
    subscriptions: [
      { event: "sessionStart" },
      { event: "postToolUse", matcher: "Shell|Write" },
      { event: "postToolUseFailure", matcher: "Shell" },
      { event: "preCompact" },
    ],
    grouped: false,
    handler: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
    required: { version: 1 },
  },
  marker: "CURSOR_AGENT",
  unsandbox: (folder) => `add ${JSON.stringify(folder)} to additionalReadwritePaths in ~/.cursor/sandbox.json`,
};
