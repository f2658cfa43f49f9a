import { endOf } from "../../../support/rows.ts";
import { gemini, resultOf } from "../../agents/adapters/gemini.ts";
import type { Result } from "../../agents/event.ts";
import { directoryFrom, fieldsOf, listOf, type Payload, textOf } from "../../agents/payload.ts";
import { hunksOfDiff, hunksOfReplacement } from "../edits/hunks.ts";
import { fileTranscript, firstField, timeOf } from "../files/file-transcript.ts";
import type { Action, FileChange, TranscriptReader } from "../transcript.ts";
import { hashedRoot, markedRoot, messagesIn } from "./gemini-files.ts";

const HEAD = 512;
const EDIT_TOOLS = ["replace", "write_file"];
const FULL_TRAILER = /\nError: .*\nExit Code: (\S+)\nSignal: (\S+)\nBackground PIDs: .*\nProcess Group PGID: \S+\s*$/;
const FULL_HEADER = /^Command: [\s\S]*?\nDirectory: .*\n(?:Output|Stdout): (?:\(empty\))?/;
const UNFINISHED = /^Command (?:was (?:automatically )?cancelled|moved to background)/;

/** Older versions state every field, with `(none)` for a signal that did not come. */
function endingOf(text: string): Result | undefined {
  const trailer = FULL_TRAILER.exec(text);
  if (!trailer)
    return UNFINISHED.test(text) ? { output: "", exit: null, interrupted: true } : resultOf({ llmContent: text });
  const [, status = "", signal] = trailer;
  return {
    output: text.slice(0, trailer.index).replace(FULL_HEADER, ""),
    exit: /^\d+$/.test(status) ? Number(status) : null,
    interrupted: signal !== "(none)" && signal !== "0",
  };
}

function shownOf({ originalContent: before, newContent: after, isNewFile, fileDiff }: Payload): FileChange["shown"] {
  if (typeof after !== "string") return hunksOfDiff(fileDiff);
  if (isNewFile || before === null) return { before: null, after };
  return typeof before === "string" ? { before, after } : hunksOfDiff(fileDiff);
}

function actionOf(call: Payload, root: string, session: string, start: number): Action | undefined {
  const [args, display] = [fieldsOf(call.args), fieldsOf(call.resultDisplay)];
  const ms = timeOf(call.timestamp) || start;
  const file = textOf(display.filePath ?? args.file_path);
  const path = file && EDIT_TOOLS.includes(String(call.name)) ? directoryFrom(root, file) : undefined;
  // Older versions keep no display of an edit.
  if (path) return { kind: "edit", session, ms, path, shown: shownOf(display) ?? hunksOfReplacement(args) };
  const [command, cwd] = [textOf(args.command), directoryFrom(root, args.dir_path ?? args.directory)];
  if (call.name !== "run_shell_command" || !command || !cwd) return undefined;
  const response = fieldsOf(fieldsOf(listOf([call.result].flat())[0]?.functionResponse).response);
  const result = endingOf(textOf(response.output)?.split("<hook_context>")[0] ?? "");
  if (!result) return undefined;
  // For a silent command the display has Gemini's own words.
  const output = result.output && (textOf(call.resultDisplay) ?? result.output);
  return { kind: "command", session, ms, start, command, cwd, ...result, output, background: !!args.is_background };
}

async function* read(path: string, onSkip: () => void): AsyncGenerator<Action> {
  const root = markedRoot(path) ?? (await hashedRoot(path));
  if (!root) return;
  const session = firstField(endOf(path, HEAD), "sessionId") ?? "";
  // A message is written again as its calls proceed.
  const done = new Set<unknown>();
  for await (const message of messagesIn(path, onSkip)) {
    const calls = message.type === "gemini" ? listOf(message.toolCalls) : [];
    // Turns without text share a message, so a call starts when the turn before it ends.
    let [start, end] = [0, timeOf(message.timestamp)];
    for (const call of calls) {
      if (timeOf(call.timestamp) > end) [start, end] = [end, timeOf(call.timestamp)];
      const id = call.id ?? call.timestamp;
      const action = call.status === "success" && !done.has(id) && actionOf(call, root, session, start || end);
      if (!action) continue;
      done.add(id);
      yield action;
    }
  }
}

export const geminiTranscripts: TranscriptReader = {
  agent: "gemini",
  homes: (home, env) => [`${gemini.folder(home, env)}/tmp`],
  owns: (path) => /\/chats\/.*\.jsonl?$/.test(path),
  transcripts: (path) => [fileTranscript(path, read, () => ({ folder: markedRoot(path) }))],
};
