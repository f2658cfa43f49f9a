import { lastRowsWith } from "../../../support/rows.ts";
import { type Agent, TIMEOUT_SECONDS } from "../agent.ts";
import type { Happening, Result } from "../event.ts";
import { directoryFrom, fieldsOf, type Payload, startedFrom, textOf } from "../payload.ts";

const EDIT_TOOLS = ["edit", "create", "write", "apply_patch"];
const STATUS_TRAILER = /<(?:[^<>\n]{0,80} )?(?:completed|exited) with exit code (\d+)>$/;
const TRAILER_REACH = 200;
export const STILL_RUNNING = /<command with shellId: (\S+) is still running/;
const SAVED = /^Output too large.*?Saved to: (.+)$/m;

export function resultOf(given: string): Result {
  const text = given.trimEnd();
  const [trailer = "", status] = STATUS_TRAILER.exec(text.slice(-TRAILER_REACH)) ?? [];
  const output = text.slice(0, text.length - trailer.length);
  const outputFile = text.startsWith("Output too large") ? SAVED.exec(text)?.[1] : undefined;
  return { output, exit: status === undefined ? null : Number(status), outputFile };
}

/** A command that outlasts its call ends in a `read_bash`, which names only its shell. The session's file has the rest. */
function commandIn(shell: string, session: string | undefined): string | undefined {
  if (!session || !/^[\w-]+$/.test(session)) return undefined;
  const events = `${copilot.folder(process.env.HOME ?? "", process.env)}/session-state/${session}/events.jsonl`;
  const waits = lastRowsWith(events, `shellId: ${shell} is still running`).map(({ data }) => fieldsOf(data).toolCallId);
  const starts = lastRowsWith(events, '"tool.execution_start"', '"bash"').map(({ data }) => fieldsOf(data));
  return textOf(fieldsOf(starts.find(({ toolCallId }) => toolCallId && waits.includes(toolCallId))?.arguments).command);
}

/** Events in camelCase carry no name, and those in PascalCase spell every field in another way. */
function happening(payload: Payload, named: string | undefined): Happening | undefined {
  const event = (textOf(payload.hook_event_name) ?? named)?.toLowerCase();
  const is = (name: string, field: string): boolean => (event ? event === name : field in payload);
  if (is("sessionstart", "source") || is("subagentstart", "agentName")) return startedFrom(payload.source);
  if (is("precompact", "trigger")) return { kind: "compacting" };
  if (!is("posttooluse", "toolResult") && !is("posttoolusefailure", "error")) return undefined;

  const tool = textOf(payload.toolName ?? payload.tool_name)?.toLowerCase() ?? "";
  if (EDIT_TOOLS.includes(tool)) return { kind: "edited" };
  const input = fieldsOf(payload.toolArgs ?? payload.tool_input);
  const result = fieldsOf(payload.toolResult ?? payload.tool_result);
  const text = result.textResultForLlm ?? result.text_result_for_llm ?? payload.error;
  if (typeof text !== "string") return undefined;
  const ended = resultOf(text);
  const background = input.mode === "async" || !!input.detach;
  if (ended.exit === null && !background && (tool === "read_bash" || STILL_RUNNING.test(text))) return undefined;
  const session = textOf(payload.sessionId ?? payload.session_id);
  const command =
    tool === "bash"
      ? textOf(input.command)
      : tool === "read_bash"
        ? commandIn(String(input.shellId), session)
        : undefined;
  return command ? { kind: "finished", command, ...ended, background } : undefined;
}

/** It has no `deny`: any fault in a pre-tool hook would refuse the command. */
export const copilot: Agent = {
  name: "copilot",
  title: "Copilot CLI",
  read(payload, named) {
    const what = happening(payload, named);
    const session = textOf(payload.sessionId ?? payload.session_id);
    const subagent = textOf(payload.agentId ?? payload.agent_id);
    return what && { ...what, session, subagent, cwd: directoryFrom(payload.cwd) };
  },
  context: (additionalContext) => ({ additionalContext }),

  folder: (home, env) => env.COPILOT_HOME || `${home}/.copilot`,
  files: { user: "hooks/borg.json", project: ".github/hooks/borg.json" },
  hooks: {
    subscriptions: [
      { event: "sessionStart" },
      { event: "subagentStart" },
      { event: "postToolUse", matcher: "bash|read_bash|edit|create|apply_patch" },
      { event: "postToolUseFailure", matcher: "bash" },
      { event: "preCompact" },
    ],
    grouped: false,
    handler: (bash) => ({ type: "command", bash, timeoutSec: TIMEOUT_SECONDS }),
    namesEvent: true,
    required: { version: 1 },
  },
  marker: "COPILOT_CLI",
  unsandbox: (folder) => `add ${JSON.stringify(folder)} to readwritePaths, under /sandbox in Copilot`,
};
