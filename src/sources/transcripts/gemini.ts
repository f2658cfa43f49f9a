import { readIfPresent } from "../../support/files.ts";
import { rowsIn } from "../../support/rows.ts";
import { gemini, resultOf } from "../agents/adapters/gemini.ts";
import { directoryFrom, fieldsOf, listOf, type Payload, textOf } from "../agents/payload.ts";
import { textsOfDiff } from "./diff-texts.ts";
import { fileTranscript, timeOf } from "./file-transcript.ts";
import type { Action, TranscriptReader } from "./transcript.ts";

function actionOf(call: Payload, root: string | undefined, session: string, start: number): Action | undefined {
  const [args, display] = [fieldsOf(call.args), fieldsOf(call.resultDisplay)];
  const ms = timeOf(call.timestamp) || start;
  const path = textOf(display.filePath);
  if (path && display.fileDiff) return { kind: "edit", session, ms, path, texts: textsOfDiff(display.fileDiff) };
  const [command, cwd] = [textOf(args.command), directoryFrom(root, args.dir_path)];
  const response = fieldsOf(fieldsOf(listOf(call.result)[0]?.functionResponse).response);
  const result = resultOf({ llmContent: textOf(response.output)?.split("<hook_context>")[0] });
  if (call.name !== "run_shell_command" || !command || !cwd || !result) return undefined;
  const output = textOf(call.resultDisplay) ?? result.output;
  return { kind: "command", session, ms, start, command, cwd, ...result, output, background: !!args.is_background };
}

function* read(path: string, onSkip: () => void): Generator<Action> {
  const project = path.slice(0, path.lastIndexOf("/chats/"));
  const root = readIfPresent(`${project}/.project_root`)?.toString().trim();
  // A row is written again as its calls proceed.
  const done = new Set<unknown>();
  let session = "";
  for (const row of rowsIn(path, ['"sessionId"', '"toolCalls"'], onSkip)) {
    session ||= textOf(row.sessionId) ?? "";
    for (const call of row.type === "gemini" ? listOf(row.toolCalls) : []) {
      const id = call.id ?? call.timestamp;
      const action = call.status === "success" && !done.has(id) && actionOf(call, root, session, timeOf(row.timestamp));
      if (!action) continue;
      done.add(id);
      yield action;
    }
  }
}

export const geminiTranscripts: TranscriptReader = {
  agent: "gemini",
  home: (home, env) => `${gemini.folder(home, env)}/tmp`,
  owns: (path) => /\/chats\/.*\.jsonl$/.test(path),
  transcripts: (path) => [fileTranscript(path, read)],
};
