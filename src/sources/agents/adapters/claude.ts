import { scriptJobs } from "../../../command/script.ts";
import { lastRowsWith } from "../../../support/rows.ts";
import { type Agent, TIMEOUT_SECONDS } from "../agent.ts";
import type { Finished, Happening, Result } from "../event.ts";
import { countOf, directoryFrom, fieldsOf, isObject, joined, type Payload, startedFrom, textOf } from "../payload.ts";

const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const STATUS_LINE = /^(?:Error: )?Exit code (\d+)(?:\r?\n|$)/;
const MOVES = /\b(?:cd|pushd) /;
const CUT = /\.\.\. \[\d+ characters truncated\] \.\.\./g;
const TIMED_OUT = /^Command timed out after /m;

export function success(response: Payload): Result {
  return {
    output: joined(response.stdout, response.stderr),
    // An interpretation means that a status other than 0, such as grep's 1, was let through.
    exit: response.returnCodeInterpretation ? null : 0,
    interrupted: response.interrupted === true,
    background: !!(response.backgroundTaskId || response.timedOutAfterMs),
    outputFile: textOf(response.persistedOutputPath),
  };
}

export function failure(error: string, interrupted: boolean): Result {
  const [line = "", status] = STATUS_LINE.exec(error) ?? [];
  return {
    output: error.slice(line.length).replace(CUT, "\n"),
    exit: Number(status) || null,
    interrupted: interrupted || TIMED_OUT.test(error),
  };
}

function resultOf({ hook_event_name: event, tool_response, error, is_interrupt }: Payload): Result | undefined {
  if (event === "PostToolUse" && isObject(tool_response)) return success(tool_response);
  return event === "PostToolUseFailure" && typeof error === "string" ? failure(error, !!is_interrupt) : undefined;
}

function happening(payload: Payload): Happening | undefined {
  const { hook_event_name: event, tool_name: tool } = payload;
  if (event === "SessionStart" || event === "SubagentStart") return startedFrom(payload.source);
  if (event === "PreCompact") return { kind: "compacting" };
  if (event === "PostToolUse" && EDIT_TOOLS.includes(String(tool))) return { kind: "edited" };
  const input = fieldsOf(payload.tool_input);
  const command = tool === "Bash" ? textOf(input.command) : undefined;
  if (!command) return undefined;
  if (event === "PreToolUse") return { kind: "proposed", command };
  const result = resultOf(payload);
  const call = { command, callId: textOf(payload.tool_use_id), durationMs: countOf(payload.duration_ms) };
  return result && { kind: "finished", ...call, ...result, ...(input.run_in_background ? { background: true } : {}) };
}

/** A passing command is reported with the directory in which it ended. A subagent's call is not in the transcript yet. */
function startingDirectory(ended: string, { command, callId }: Finished, transcript: string | undefined): string {
  const rows = callId ? lastRowsWith(transcript, JSON.stringify(callId), '"tool_use"') : [];
  const recorded = directoryFrom(rows.find(({ type }) => type === "assistant")?.cwd);
  const moved = `/${scriptJobs(command).at(-1)?.cd.replace(/\/$/, "")}`;
  return recorded ?? (ended.endsWith(moved) ? ended.slice(0, -moved.length) || "/" : ended);
}

export const claude = {
  name: "claude",
  title: "Claude Code",
  read(payload) {
    const what = happening(payload);
    const { session_id, agent_id, cwd } = payload;
    const dir = directoryFrom(cwd);
    const hasMoved =
      dir && what?.kind === "finished" && payload.hook_event_name === "PostToolUse" && MOVES.test(what.command);
    const origin = { session: textOf(session_id), subagent: textOf(agent_id) };
    return (
      what && {
        ...what,
        ...origin,
        cwd: hasMoved ? startingDirectory(dir, what, textOf(payload.transcript_path)) : dir,
      }
    );
  },
  context: (additionalContext, payload) => ({
    hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext },
  }),
  deny: (permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
  }),
  // Before a compaction, JSON fails validation and plain text reaches the summariser.
  summary: (text) => text,

  folder: (home, env) => env.CLAUDE_CONFIG_DIR || `${home}/.claude`,
  files: { user: "settings.json", project: ".claude/settings.json" },
  hooks: {
    offSwitch: "disableAllHooks",
    subscriptions: [
      { event: "SessionStart" },
      { event: "SubagentStart" },
      // Cursor runs these hooks too, and may take a silent pre-tool hook for a refusal.
      { event: "PreToolUse", matcher: "Bash", forHold: true },
      { event: "PostToolUse", matcher: ["Bash", ...EDIT_TOOLS].join("|") },
      { event: "PostToolUseFailure", matcher: "Bash" },
      { event: "PreCompact" },
    ],
    grouped: true,
    handler: (command) => ({ type: "command", command, timeout: TIMEOUT_SECONDS }),
  },
  marker: "CLAUDECODE",
  unsandbox: (folder) => `add ${JSON.stringify(folder)} to sandbox.filesystem.allowWrite in ~/.claude/settings.json`,
} satisfies Agent;
