import { basename, dirname, resolve } from "node:path";
import { rowsIn } from "../../support/rows.ts";
import { copilot, resultOf, STILL_RUNNING } from "../agents/adapters/copilot.ts";
import { countOf, directoryFrom, fieldsOf, listOf, textOf } from "../agents/payload.ts";
import { textsOfDiff } from "./diff-texts.ts";
import { fileTranscript, timeOf } from "./file-transcript.ts";
import type { Action, TranscriptReader } from "./transcript.ts";

interface Call {
  command: string | undefined;
  start: number;
}

function* read(path: string, onSkip: () => void): Generator<Action> {
  const session = basename(dirname(path));
  const calls = new Map<unknown, Call>();
  /** Commands that outlasted their call, by their shell's ID. */
  const running = new Map<string, Call>();
  let cwd: string | undefined;
  for (const row of rowsIn(path, ['"session.', '"tool.execution_'], onSkip)) {
    const data = fieldsOf(row.data);
    const ms = timeOf(row.timestamp);
    cwd = directoryFrom(fieldsOf(data.context).cwd) ?? cwd;
    if (row.type === "tool.execution_start") {
      const { command, shellId } = fieldsOf(data.arguments);
      const call = data.toolName === "bash" ? { command: textOf(command), start: ms } : running.get(String(shellId));
      if (call) calls.set(data.toolCallId, call);
    }
    if (row.type !== "tool.execution_complete") continue;
    const call = calls.get(data.toolCallId);
    calls.delete(data.toolCallId);
    if (data.success === false || !cwd) continue;
    const { content, detailedContent } = fieldsOf(data.result);
    const edits = listOf(data.fileEdits);
    const texts = edits.length === 1 ? textsOfDiff(detailedContent) : undefined;
    for (const edit of edits) yield { kind: "edit", session, ms, path: resolve(cwd, String(edit.path)), texts };
    if (!call?.command) continue;
    const text = textOf(detailedContent) ?? textOf(content) ?? "";
    const exit = countOf(fieldsOf(data.shellExecution).exitCode);
    const shell = exit === undefined ? STILL_RUNNING.exec(text)?.[1] : undefined;
    if (shell) running.set(shell, call);
    if (exit === undefined) continue;
    for (const [id, other] of running) if (other === call) running.delete(id);
    yield {
      kind: "command",
      session,
      ms,
      start: call.start,
      command: call.command,
      cwd,
      output: resultOf(text).output,
      exit,
    };
  }
}

export const copilotTranscripts: TranscriptReader = {
  agent: "copilot",
  home: (home, env) => `${copilot.folder(home, env)}/session-state`,
  owns: (path) => basename(path) === "events.jsonl",
  transcripts: (path) => [fileTranscript(path, read)],
};
