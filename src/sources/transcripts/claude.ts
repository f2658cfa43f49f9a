import { rowsIn } from "../../support/rows.ts";
import { claude, failure, success } from "../agents/adapters/claude.ts";
import { directoryFrom, fieldsOf, joined, listOf, type Payload, textOf } from "../agents/payload.ts";
import { fileTranscript, timeOf } from "./file-transcript.ts";
import type { Action, FileChange, TranscriptReader } from "./transcript.ts";

interface Call {
  input: Payload;
  cwd: string | undefined;
  start: number;
}

/** Its own patches show tabs as spaces, so the texts are made from the call. */
function textsOf(input: Payload, { originalFile, type }: Payload): FileChange["texts"] {
  const before = type === "create" ? null : originalFile;
  if (before !== null && typeof before !== "string") return undefined;
  if (typeof input.content === "string")
    return type === "create" || before ? { before, after: input.content, whole: true } : undefined;
  if (before === null) return undefined;
  const after = listOf(input.edits ?? [input]).reduce(
    (text, { old_string, new_string, replace_all }) =>
      text[replace_all ? "replaceAll" : "replace"](String(old_string), () => String(new_string)),
    before,
  );
  return after === before ? undefined : { before, after, whole: true };
}

function actionOf({ input, cwd, start }: Call, block: Payload, row: Payload): Action | undefined {
  const when = { session: textOf(row.sessionId) ?? "", ms: timeOf(row.timestamp) };
  const details = fieldsOf(row.toolUseResult);
  const [command, path] = [textOf(input.command), textOf(input.file_path ?? input.notebook_path)];
  if (path) return block.is_error ? undefined : { kind: "edit", ...when, path, texts: textsOf(input, details) };
  const text = textOf(block.content) ?? joined(...listOf(block.content).map((part) => part.text));
  // A subagent's rows have no details.
  const result = block.is_error ? failure(text, false) : success("stdout" in details ? details : { stdout: text });
  const ran = !block.is_error || result.exit !== null || result.interrupted;
  const background = result.background || !!input.run_in_background;
  return command && cwd && ran ? { kind: "command", ...when, command, cwd, start, ...result, background } : undefined;
}

function* read(path: string, onSkip: () => void): Generator<Action> {
  const calls = new Map<unknown, Call>();
  for (const row of rowsIn(path, ['"tool_use"', '"tool_result"'], onSkip)) {
    if (row.type !== "assistant" && row.type !== "user") continue;
    for (const block of listOf(fieldsOf(row.message).content)) {
      if (block.type === "tool_use" && /^(?:Bash|Write|\w*Edit)$/.test(String(block.name)))
        calls.set(block.id, {
          input: fieldsOf(block.input),
          cwd: directoryFrom(row.cwd),
          start: timeOf(row.timestamp),
        });
      const call = block.type === "tool_result" && calls.get(block.tool_use_id);
      if (!call) continue;
      calls.delete(block.tool_use_id);
      const action = actionOf(call, block, row);
      if (action) yield action;
    }
  }
}

export const claudeTranscripts: TranscriptReader = {
  agent: "claude",
  home: (home, env) => `${claude.folder(home, env)}/projects`,
  owns: (path) => path.endsWith(".jsonl"),
  transcripts: (path) => [fileTranscript(path, read)],
};
