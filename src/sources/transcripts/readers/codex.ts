import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { codex } from "../../agents/adapters/codex.ts";
import { countOf, directoryFrom, fieldsOf, type Payload, textOf } from "../../agents/payload.ts";
import type { Edit } from "../edits/apply-patch.ts";
import { hunksOfDiff } from "../edits/hunks.ts";
import { COMPRESSED } from "../files/chunks.ts";
import { fileTranscript, firstField, timeOf } from "../files/file-transcript.ts";
import { holdsAny, rowsIn } from "../files/rows.ts";
import type { Action, Origin, TranscriptReader } from "../transcript.ts";
import { CodexCalls, commandOf } from "./codex-calls.ts";

const ROLLOUT = /\/rollout-[^/]*\.jsonl(?:\.zst)?$/;
const WANTED = holdsAny('"call_id"', '"CommandExecution"', '"FileChange"', '"turn_context"', '"session_meta"');
const CALLS = ["function_call", "custom_tool_call", "local_shell_call"];
const REPLIES = ["function_call_output", "custom_tool_call_output"];
/** A fork begins with its parent's rows, written in one burst under new times. A model's turn takes longer than this. */
const BURST_GAP_MS = 1000;

function editsOf(path: string, { type, content, unified_diff, move_path }: Payload): Edit[] {
  const movedTo = textOf(move_path);
  if (movedTo) return [path, movedTo].map((each) => ({ path: each, shown: undefined }));
  if (typeof content !== "string") return [{ path, shown: hunksOfDiff(unified_diff) }];
  return [{ path, shown: type === "delete" ? { before: content, after: null } : { before: null, after: content } }];
}

/** An item, or one of the `_end` events that came before items and have the same fields. */
function actionsOf(event: Payload, session: string, start: number, ms: number): Action[] | undefined {
  const { type, status } = event;
  if (type === "FileChange" || type === "patch_apply_end") {
    if (status === "failed" || status === "declined" || event.success === false) return [];
    const edits = Object.entries(fieldsOf(event.changes)).flatMap(([path, change]) => editsOf(path, fieldsOf(change)));
    return edits.map((edit) => ({ kind: "edit", session, ms, ...edit }));
  }
  if (type !== "CommandExecution" && type !== "exec_command_end") return undefined;
  if (status === "declined" || event.source === "unified_exec_interaction") return [];
  const [command, place] = [commandOf(event.command), textOf(event.cwd)];
  const cwd = directoryFrom(place?.startsWith("file:") ? fileURLToPath(place) : place);
  if (!command || !cwd) return undefined;
  const result = { output: textOf(event.aggregated_output) ?? "", exit: countOf(event.exit_code) ?? null };
  return [{ kind: "command", session, ms, start, command, cwd, ...result }];
}

async function* read(path: string, onSkip: () => void): AsyncGenerator<Action> {
  const calls = new CodexCalls();
  // Newer files tell of a call twice, and the form that comes first counts.
  const [byEvent, byReply] = [new Set<unknown>(), new Set<unknown>()];
  let [session, folder]: [string, string | undefined] = ["", undefined];
  let copiedUntil = 0;
  for await (const row of rowsIn(path, WANTED, onSkip)) {
    const payload = fieldsOf(row.payload);
    const written = timeOf(row.timestamp);
    if (row.type === "session_meta" && !session) {
      session = textOf(payload.id) ?? "";
      folder = directoryFrom(payload.cwd);
      if (payload.forked_from_id) copiedUntil = written + BURST_GAP_MS;
    }
    if (row.type === "turn_context") folder = directoryFrom(payload.cwd) ?? folder;
    if (written < copiedUntil) copiedUntil = written + BURST_GAP_MS;
    // An item keeps its own times, by which a copy is known like any other repeat.
    if (written < copiedUntil && payload.type !== "item_completed") continue;

    if (CALLS.includes(String(payload.type))) calls.begin(payload, folder, written);
    else if (REPLIES.includes(String(payload.type))) {
      const [id, actions] = calls.end(payload, session, written) ?? [];
      if (!actions || byEvent.has(id)) continue;
      byReply.add(id);
      yield* actions;
    } else {
      const event = payload.type === "item_completed" ? fieldsOf(payload.item) : payload;
      const id = event.call_id ?? event.id;
      const ms = timeOf(payload.completed_at_ms) || written;
      const took = (countOf(fieldsOf(event.duration).secs) ?? 0) * 1000;
      const actions = actionsOf(event, session, timeOf(payload.started_at_ms) || ms - took, ms);
      if (!actions || byReply.delete(id)) continue;
      byEvent.add(id);
      yield* actions;
    }
  }
}

function originIn(head: string): Origin {
  const [meta = ""] = head.split("\n", 1);
  const [folder, remote, commit] = ["cwd", "repository_url", "commit_hash"].map((name) => firstField(meta, name));
  return { folder, remote, commit };
}

export const codexTranscripts: TranscriptReader = {
  agent: "codex",
  homes: (home, env) => ["sessions", "archived_sessions"].map((name) => `${codex.folder(home, env)}/${name}`),
  owns: (path, head) => ROLLOUT.test(path) || (path.endsWith(".jsonl") && /"type": ?"session_meta"/.test(head())),
  // Where Codex has left both forms, it reads the plain one.
  transcripts: (path) =>
    COMPRESSED.test(path) && existsSync(path.replace(COMPRESSED, "")) ? [] : [fileTranscript(path, read, originIn)],
};
