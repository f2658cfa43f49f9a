import { claude } from "./adapters/claude.ts";
import { codex } from "./adapters/codex.ts";
import { copilot } from "./adapters/copilot.ts";
import { cursor } from "./adapters/cursor.ts";
import { gemini } from "./adapters/gemini.ts";
import { opencode } from "./adapters/opencode.ts";
import type { Agent } from "./agent.ts";
import type { AgentName } from "./names.ts";
import type { Payload } from "./payload.ts";

const BY_NAME: Record<AgentName, Agent> = { claude, codex, gemini, cursor, opencode, copilot };

/** Copilot's imitation of Claude Code's payloads has a timestamp, and none of these. */
const CLAUDE_ONLY = ["permission_mode", "prompt_id", "tool_use_id", "tool_response"];

export const AGENTS: Agent[] = Object.values(BY_NAME);

export function agentNamed(name: string): Agent | undefined {
  return AGENTS.find((agent) => agent.name === name);
}

/** Who sent a payload. Cursor and Copilot also run the hooks in Claude Code's settings, in their own formats. */
export function senderOf(payload: Payload, installedFor: Agent): Agent {
  if (installedFor !== claude) return installedFor;
  if ("cursor_version" in payload) return cursor;
  const own = [...CLAUDE_ONLY, ...(payload.hook_event_name === "PreCompact" ? [] : ["transcript_path"])];
  const stamped = "timestamp" in payload && !own.some((field) => field in payload);
  return stamped || "tool_result" in payload || "sessionId" in payload ? copilot : claude;
}
