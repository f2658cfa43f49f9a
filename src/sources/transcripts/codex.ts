import { fileURLToPath } from "node:url";
import { quote } from "../../command/quote.ts";
import { scriptIn } from "../../command/shell-call.ts";
import { rowsIn } from "../../support/rows.ts";
import { codex } from "../agents/adapters/codex.ts";
import { countOf, fieldsOf, type Payload, textOf } from "../agents/payload.ts";
import { textsOfDiff } from "./diff-texts.ts";
import { fileTranscript, timeOf } from "./file-transcript.ts";
import type { Action, FileChange, TranscriptReader } from "./transcript.ts";

function textsOf({ type, content, unified_diff }: Payload): FileChange["texts"] {
  if (typeof content !== "string") return textsOfDiff(unified_diff);
  return type === "delete"
    ? { before: content, after: null, whole: true }
    : { before: null, after: content, whole: true };
}

function* read(path: string, onSkip: () => void): Generator<Action> {
  let session = "";
  for (const row of rowsIn(path, ['"session_meta"', '"CommandExecution"', '"FileChange"'], onSkip)) {
    const payload = fieldsOf(row.payload);
    if (row.type === "session_meta") session ||= textOf(payload.id) ?? "";
    if (payload.type !== "item_completed") continue;
    const item = fieldsOf(payload.item);
    const ms = timeOf(payload.completed_at_ms ?? row.timestamp);
    if (item.type === "FileChange" && item.status !== "failed" && item.status !== "declined") {
      for (const [file, change] of Object.entries(fieldsOf(item.changes)))
        yield { kind: "edit", session, ms, path: file, texts: textsOf(fieldsOf(change)) };
    }
    const place = textOf(item.cwd);
    if (item.type !== "CommandExecution" || !Array.isArray(item.command) || !place) continue;
    const argv = item.command.map(String);
    yield {
      kind: "command",
      session,
      ms,
      start: timeOf(payload.started_at_ms) || ms,
      command: scriptIn(argv) ?? argv.map(quote).join(" "),
      cwd: place.startsWith("file:") ? fileURLToPath(place) : place,
      output: textOf(item.aggregated_output) ?? "",
      exit: countOf(item.exit_code) ?? null,
    };
  }
}

export const codexTranscripts: TranscriptReader = {
  agent: "codex",
  home: (home, env) => `${codex.folder(home, env)}/sessions`,
  owns: (path, head) => path.endsWith(".jsonl") && /"type": ?"session_meta"/.test(head()),
  transcripts: (path) => [fileTranscript(path, read)],
};
