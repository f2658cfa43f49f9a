import { namesIn } from "../../../support/files.ts";
import { type Agent, TIMEOUT_SECONDS } from "../agent.ts";
import type { Happening, Result } from "../event.ts";
import { directoryFrom, fieldsOf, joined, type Payload, startedFrom, textOf } from "../payload.ts";

const SHELL_TOOL = "run_shell_command";
const EDIT_TOOLS = ["write_file", "replace"];
const OWN_FILES = ["settings.json", "projects.json", "trustedFolders.json"];
const OPENING = /^<untrusted_context>\s*/;
const CLOSING = "</untrusted_context>";
const HEADER = "Output: ";
const TRAILER = /^(Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;

/** The text for the model, which may come in parts. */
function contentOf(content: unknown): string {
  const whole = joined(...[content].flat().map((part) => (typeof part === "string" ? part : fieldsOf(part).text)));
  const text = whole.replace(OPENING, "").trimEnd();
  return text.endsWith(CLOSING) ? text.slice(0, -CLOSING.length).trimEnd() : text;
}

export function resultOf({ llmContent, error }: Payload): Result | undefined {
  const content = contentOf(llmContent);
  // A cancelled, backgrounded or summarised run has another layout, which gives no status.
  if (!content.startsWith(HEADER.trim())) return content ? { output: content, exit: null } : undefined;
  const lines = content.slice(HEADER.length).split("\n");
  const trailers = new Map<string, string>();
  // The command's own output may hold the same words, so only the last of each counts.
  for (;;) {
    const [, name, value = ""] = (lines.length > 1 && TRAILER.exec(lines.at(-1) ?? "")) || [];
    if (!name || trailers.has(name)) break;
    trailers.set(name, value);
    lines.pop();
  }
  const output = lines.join("\n");
  // Only a status other than 0 is stated.
  const plain = !error && !trailers.has("Exit Code") && !trailers.has("Background PIDs");
  return {
    output: output === "(empty)" ? "" : output,
    exit: plain ? 0 : /^\d+$/.test(trailers.get("Exit Code") ?? "") ? Number(trailers.get("Exit Code")) : null,
    interrupted: trailers.has("Signal"),
  };
}

function happening(payload: Payload): Happening | undefined {
  const { hook_event_name: event, tool_name: tool } = payload;
  if (event === "SessionStart") return startedFrom(payload.source);
  if (event === "AfterTool" && EDIT_TOOLS.includes(String(tool))) return { kind: "edited" };
  const input = fieldsOf(payload.tool_input);
  const command = tool === SHELL_TOOL ? textOf(input.command) : undefined;
  if (command && event === "BeforeTool") return { kind: "proposed", command };
  const result = event === "AfterTool" ? resultOf(fieldsOf(payload.tool_response)) : undefined;
  return command && result ? { kind: "finished", command, ...result, background: !!input.is_background } : undefined;
}

/** Antigravity keeps its files in `~/.gemini` too, and runs none of Gemini CLI's hooks. */
function isAntigravitys(folder: string): boolean {
  const names = namesIn(folder);
  return names.some((name) => name.startsWith("antigravity")) && !OWN_FILES.some((name) => names.includes(name));
}

/** It has no event for a subagent's start. Its PreCompress is of no use: it also fires when nothing is compressed. */
export const gemini: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  read(payload) {
    const what = happening(payload);
    const cwd = directoryFrom(payload.cwd, fieldsOf(payload.tool_input).dir_path);
    return what && { ...what, session: textOf(payload.session_id), cwd };
  },
  context: (additionalContext) => ({ hookSpecificOutput: { additionalContext } }),
  deny: (reason) => ({ decision: "deny", reason }),
  untimed: true,

  folder: (home, env) => `${env.GEMINI_CLI_HOME || home}/.gemini`,
  isAnothers: isAntigravitys,
  files: { user: "settings.json", project: ".gemini/settings.json" },
  hooks: {
    subscriptions: [
      { event: "SessionStart" },
      { event: "BeforeTool", matcher: SHELL_TOOL },
      { event: "AfterTool", matcher: `^(${[SHELL_TOOL, ...EDIT_TOOLS].join("|")})$` },
    ],
    grouped: true,
    handler: (command) => ({ name: "borg", type: "command", command, timeout: TIMEOUT_SECONDS * 1000 }),
    comments: true,
  },
  marker: "GEMINI_CLI",
  unsandbox: (folder) => `add ${folder}:${folder}:rw to SANDBOX_MOUNTS, or set BORG_HOME to a folder in the project`,
};
