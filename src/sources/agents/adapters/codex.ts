import { realpathSync } from "node:fs";
import { readIfPresent } from "../../../support/files.ts";
import { lastRowsWith } from "../../../support/rows.ts";
import type { Agent, Variables } from "../agent.ts";
import type { Happening } from "../event.ts";
import { countOf, directoryFrom, fieldsOf, type Payload, startedFrom, textOf } from "../payload.ts";
import { claude } from "./claude.ts";

/** The event is the same for a pass and a failure, but the session's file has the status by then. */
function statusOf(callId: string | undefined, rollout: string | undefined): number | null {
  const rows = callId ? lastRowsWith(rollout, JSON.stringify(callId), '"CommandExecution"') : [];
  const items = rows.map(({ payload }) => fieldsOf(fieldsOf(payload).item));
  return countOf(items.find(({ id }) => id === callId)?.exit_code) ?? null;
}

function isTrusted(path: string, env: Variables): boolean {
  const settings = readIfPresent(`${codex.folder(env.HOME ?? "", env)}/config.toml`)?.toString() ?? "";
  const paths = [path, realpathSync(path)];
  const trusted = settings.split(/^(?=\[)/m).filter((table) => table.includes("trusted_hash"));
  // Each hook is trusted on its own, so one that an upgrade has added is not yet.
  return ["post_tool_use", "subagent_start"].every((event) =>
    trusted.some((table) => paths.some((each) => table.includes(`${each}:${event}:`))),
  );
}

function happening(payload: Payload): Happening | undefined {
  const { hook_event_name: event, tool_name: tool, tool_response: output } = payload;
  if (event === "SessionStart" || event === "SubagentStart") return startedFrom(payload.source);
  if (event === "PreCompact") return { kind: "compacting" };
  if (event === "PostToolUse" && tool === "apply_patch") return { kind: "edited" };
  const command = tool === "Bash" ? textOf(fieldsOf(payload.tool_input).command) : undefined;
  if (command && event === "PreToolUse") return { kind: "proposed", command };
  if (!command || event !== "PostToolUse" || typeof output !== "string") return undefined;
  const callId = textOf(payload.tool_use_id);
  return { kind: "finished", command, output, exit: statusOf(callId, textOf(payload.transcript_path)), callId };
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
      { event: "SubagentStart" },
      { event: "PreToolUse", matcher: "^Bash$" },
      { event: "PostToolUse", matcher: "^(Bash|apply_patch)$" },
    ],
  },
  afterSetup: "Codex skips a new or changed hook until you trust it: open /hooks in Codex.",
  isTrusted,
  marker: "CODEX_THREAD_ID",
  unsandbox: (folder) =>
    `add ${JSON.stringify(folder)} to sandbox_workspace_write.writable_roots in ~/.codex/config.toml`,
};
