import { type Agent, TIMEOUT_SECONDS } from "../agent.ts";
import type { Happening, Result } from "../event.ts";
import { directoryFrom, fieldsOf, type Payload, startedFrom, textOf } from "../payload.ts";

const EDIT_TOOLS = ["edit", "create", "write"];
const STATUS_TRAILER = /<(?:[^<>\n]{0,80} )?(?:completed|exited) with exit code (\d+)>$/;
const TRAILER_REACH = 200;

function resultOf(given: string): Result {
  const text = given.trimEnd();
  const [trailer = "", status] = STATUS_TRAILER.exec(text.slice(-TRAILER_REACH)) ?? [];
  return { output: text.slice(0, text.length - trailer.length), exit: status === undefined ? null : Number(status) };
}

/** Events in camelCase carry no name, and those in PascalCase spell every field in another way. */
function happening(payload: Payload, named: string | undefined): Happening | undefined {
  const event = (textOf(payload.hook_event_name) ?? named)?.toLowerCase();
  const is = (name: string, field: string): boolean => (event ? event === name : field in payload);
  if (is("sessionstart", "source")) return startedFrom(payload.source);
  if (is("precompact", "trigger")) return { kind: "compacting" };
  if (!is("posttooluse", "toolResult") && !is("posttoolusefailure", "error")) return undefined;

  const tool = textOf(payload.toolName ?? payload.tool_name)?.toLowerCase() ?? "";
  if (EDIT_TOOLS.includes(tool)) return { kind: "edited" };
  const input = fieldsOf(payload.toolArgs ?? payload.tool_input);
  const result = fieldsOf(payload.toolResult ?? payload.tool_result);
  const text = result.textResultForLlm ?? result.text_result_for_llm ?? payload.error;
  const command = tool === "bash" ? textOf(input.command) : undefined;
  if (!command || typeof text !== "string") return undefined;
  return { kind: "finished", command, ...resultOf(text), background: input.mode === "async" || !!input.detach };
}

/** It has no `deny`: any fault in a pre-tool hook would refuse the command. */
export const copilot: Agent = {
  name: "copilot",
  title: "Copilot CLI",
  read(payload, named) {
    const what = happening(payload, named);
    const session = textOf(payload.sessionId ?? payload.session_id);
    return what && { ...what, session, cwd: directoryFrom(payload.cwd) };
  },
  context: (additionalContext) => ({ additionalContext }),

  folder: (home, env) => env.COPILOT_HOME || `${home}/.copilot`,
  files: { user: "hooks/borg.json", project: ".github/hooks/borg.json" },
  hooks: {
    subscriptions: [
      { event: "sessionStart" },
      { event: "postToolUse", matcher: "bash|edit|create" },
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
