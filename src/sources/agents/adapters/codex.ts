import type { Agent } from "../agent.ts";
import type { Happening } from "../event.ts";
import { directoryFrom, fieldsOf, type Payload, startedFrom, textOf } from "../payload.ts";
import { claude } from "./claude.ts";

function happening(payload: Payload): Happening | undefined {
  const { hook_event_name: event, tool_name: tool, tool_response: output } = payload;
  if (event === "SessionStart") return startedFrom(payload.source);
  if (event === "PreCompact") return { kind: "compacting" };
  if (event === "PostToolUse" && tool === "apply_patch") return { kind: "edited" };
  const command = tool === "Bash" ? textOf(fieldsOf(payload.tool_input).command) : undefined;
  if (command && event === "PreToolUse") return { kind: "proposed", command };
  if (!command || event !== "PostToolUse" || typeof output !== "string") return undefined;
  // Codex reports a pass and a failure alike.
  return { kind: "finished", command, output, exit: null, callId: textOf(payload.tool_use_id) };
}

export const codex: Agent = {
  name: "codex",
  title: "Codex CLI",
  read(payload) {
    const what = happening(payload);
    const cwd = directoryFrom(payload.cwd, fieldsOf(payload.tool_input).workdir);
    return what && { ...what, session: textOf(payload.session_id), subagent: textOf(payload.agent_id), cwd };
  },
  context: claude.context,
  deny: claude.deny,
  untimed: true,

  folder: (home, env) => env.CODEX_HOME || `${home}/.codex`,
  files: { user: "hooks.json", project: ".codex/hooks.json" },
  hooks: {
    ...claude.hooks,
    subscriptions: [
      { event: "SessionStart" },
      { event: "PreToolUse", matcher: "^Bash$" },
      { event: "PostToolUse", matcher: "^(Bash|apply_patch)$" },
    ],
  },
  afterSetup: "Codex skips a new or changed hook until you trust it: open /hooks in Codex.",
  marker: "CODEX_THREAD_ID",
  unsandbox: (folder) =>
    `add ${JSON.stringify(folder)} to sandbox_workspace_write.writable_roots in ~/.codex/config.toml`,
};
