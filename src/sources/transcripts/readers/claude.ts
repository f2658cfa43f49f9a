import { claude, failure, success } from "../../agents/adapters/claude.ts";
import { countOf, directoryFrom, fieldsOf, joined, listOf, type Payload, textOf } from "../../agents/payload.ts";
import { hunkOf, hunksOfReplacement } from "../edits/hunks.ts";
import { fileTranscript, firstField, timeOf } from "../files/file-transcript.ts";
import { rowsIn } from "../files/rows.ts";
import type { Action, FileChange, Hunk, TranscriptReader } from "../transcript.ts";

const TOOL = /^(?:Bash|Write|\w*Edit)$/;
const BACKGROUNDED =
  /^Command (?:running in background with|was manually backgrounded by user with|(?:did not complete|exceeded|was moved)\b.{0,120}\bbackground\b.{0,10})\s?ID: /m;

interface Call {
  input: Payload;
  cwd: string | undefined;
  start: number;
}

function hunksOf(input: Payload, structuredPatch: unknown): Hunk[] {
  const hunks = listOf(structuredPatch).map(({ lines, oldStart }) =>
    hunkOf([lines].flat().map(String), countOf(oldStart)),
  );
  return hunks.length > 0 ? hunks : hunksOfReplacement(input);
}

/** `originalFile` is null for a file of over about 10,000 characters, and a subagent's rows have no details at all. */
function shownOf(input: Payload, { originalFile, type, structuredPatch }: Payload): FileChange["shown"] {
  const { content } = input;
  if (type === "create") return typeof content === "string" ? { before: null, after: content } : undefined;
  const before = textOf(originalFile);
  if (before === undefined) return hunksOf(input, structuredPatch);
  if (typeof content === "string") return { before, after: content };
  const after = listOf(input.edits ?? [input]).reduce(
    (text, { old_string, new_string, replace_all }) =>
      text[replace_all ? "replaceAll" : "replace"](String(old_string), () => String(new_string)),
    before,
  );
  return after === before ? hunksOf(input, structuredPatch) : { before, after };
}

function actionOf({ input, cwd, start }: Call, block: Payload, row: Payload): Action | undefined {
  const when = { session: textOf(row.sessionId) ?? "", ms: timeOf(row.timestamp) };
  const details = fieldsOf(row.toolUseResult);
  const [command, path] = [textOf(input.command), textOf(input.file_path ?? input.notebook_path)];
  if (path) return block.is_error ? undefined : { kind: "edit", ...when, path, shown: shownOf(input, details) };
  const text = textOf(block.content) ?? joined(...listOf(block.content).map((part) => part.text));
  const hasDetails = "stdout" in details;
  const result = block.is_error ? failure(text, false) : success(hasDetails ? details : { stdout: text });
  const ran = !block.is_error || result.exit !== null || result.interrupted;
  const saysBackground = !block.is_error && !hasDetails && BACKGROUNDED.test(text);
  const background = result.background || !!input.run_in_background || saysBackground;
  return command && cwd && ran ? { kind: "command", ...when, command, cwd, start, ...result, background } : undefined;
}

async function* read(path: string, onSkip: () => void): AsyncGenerator<Action> {
  const calls = new Map<unknown, Call>();
  // Most of a file is the results of other tools, which need no parsing while no call waits for one.
  const isWanted = (line: string): boolean =>
    line.includes('"tool_use"') || (calls.size > 0 && line.includes('"tool_result"'));
  for await (const row of rowsIn(path, isWanted, onSkip)) {
    if (row.type !== "assistant" && row.type !== "user") continue;
    for (const block of listOf(fieldsOf(row.message).content)) {
      if (block.type === "tool_use" && TOOL.test(String(block.name)))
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
  homes: (home, env) => [`${claude.folder(home, env)}/projects`],
  owns: (path) => path.endsWith(".jsonl"),
  transcripts: (path) => [fileTranscript(path, read, (head) => ({ folder: firstField(head, "cwd") }))],
};
