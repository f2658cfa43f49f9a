import { basename, dirname, resolve } from "node:path";
import { copilot, resultOf } from "../../agents/adapters/copilot.ts";
import { countOf, directoryFrom, fieldsOf, listOf, type Payload, textOf } from "../../agents/payload.ts";
import { type Edit, editsOfPatch } from "../edits/apply-patch.ts";
import { hunksOfDiff } from "../edits/hunks.ts";
import { fileTranscript, firstField, timeOf } from "../files/file-transcript.ts";
import { holdsAny, rowsIn } from "../files/rows.ts";
import type { Action, Hunk, Origin, TranscriptReader } from "../transcript.ts";
import { addOutput, type Running } from "./running.ts";

const WANTED = holdsAny('"session.', '"tool.execution_');
const POLLS = ["read_bash", "write_bash"];
const STILL_RUNNING = /<command (?:with \w+: (\S+) is still running|started in [a-z ]*background with \w+: ([^\s>]+))/;

/** Copilot's diffs show a file's last line break as one more empty line. */
function hunksOf(unified: unknown): Hunk[] | undefined {
  const hunks = hunksOfDiff(unified);
  const { before = [], after = [] } = hunks?.at(-1) ?? {};
  if (before.at(-1) === "\n" && after.at(-1) === "\n") for (const side of [before, after]) side.pop();
  return hunks;
}

function editsOfCall({ toolName, arguments: given }: Payload, cwd: string): Edit[] {
  const { input, patch, path, command, file_text } = fieldsOf(given);
  if (toolName === "apply_patch") return editsOfPatch(textOf(input ?? patch ?? given) ?? "", cwd);
  // The oldest edit tool also views.
  const tool = toolName === "str_replace_editor" ? command : toolName;
  if (!["edit", "create", "str_replace", "insert"].includes(String(tool)) || typeof path !== "string") return [];
  const shown = typeof file_text === "string" ? { before: null, after: file_text } : undefined;
  return [{ path: resolve(cwd, path), shown }];
}

/** Before `fileEdits`, only the call names the files. */
function editsOf(call: Payload, { fileEdits, result }: Payload, cwd: string): Edit[] {
  const asked = editsOfCall(call, cwd);
  const edits: Edit[] =
    asked.length > 0
      ? asked
      : listOf(fileEdits).map(({ path }) => ({ path: resolve(cwd, String(path)), shown: undefined }));
  const [only] = edits;
  if (!only || edits.length > 1 || (only.shown && !Array.isArray(only.shown))) return edits;
  return [{ ...only, shown: hunksOf(fieldsOf(result).detailedContent) ?? only.shown }];
}

async function* read(path: string, onSkip: () => void): AsyncGenerator<Action> {
  const session = basename(path) === "events.jsonl" ? basename(dirname(path)) : basename(path, ".jsonl");
  const calls = new Map<unknown, [call: Payload, start: number]>();
  /** Commands that outlasted their call, by their shell's ID. */
  const shells = new Map<string, Running>();
  let cwd: string | undefined;
  for await (const row of rowsIn(path, WANTED, onSkip)) {
    const data = fieldsOf(row.data);
    const ms = timeOf(row.timestamp);
    cwd = directoryFrom(row.type === "session.context_changed" ? data.cwd : fieldsOf(data.context).cwd) ?? cwd;
    if (row.type === "tool.execution_start") calls.set(data.toolCallId, [data, ms]);
    if (row.type !== "tool.execution_complete") continue;
    const [call, start] = calls.get(data.toolCallId) ?? [{}, ms];
    calls.delete(data.toolCallId);
    if (data.success === false || !cwd) continue;
    for (const edit of editsOf(call, data, cwd)) yield { kind: "edit", session, ms, ...edit };

    const input = fieldsOf(call.arguments);
    const shell = String(input.shellId ?? input.sessionId);
    const command = call.toolName === "bash" ? textOf(input.command) : undefined;
    const polled = POLLS.includes(String(call.toolName)) ? shells.get(shell) : undefined;
    const running = command ? { command, cwd, start, output: "" } : polled;
    if (!running) continue;
    const { content, detailedContent } = fieldsOf(data.result);
    const result = resultOf(textOf(detailedContent) ?? textOf(content) ?? "");
    const exit = countOf(fieldsOf(data.shellExecution).exitCode) ?? result.exit;
    const waits = exit === null ? STILL_RUNNING.exec(result.output) : null;
    addOutput(running, result.output.slice(0, waits?.index));
    if (waits) shells.set(waits[1] ?? waits[2] ?? shell, running);
    if (exit === null) continue;
    shells.delete(shell);
    yield { kind: "command", session, ms, ...running, exit };
  }
}

function originIn(head: string): Origin {
  const [first = ""] = head.split("\n", 1);
  const field = (name: string): string | undefined => firstField(first, name);
  const remote = field("repository") && `${field("repositoryHost") ?? "github.com"}/${field("repository")}`;
  return { folder: field("cwd"), root: field("gitRoot"), commit: field("headCommit"), remote };
}

export const copilotTranscripts: TranscriptReader = {
  agent: "copilot",
  homes: (home, env) => [`${copilot.folder(home, env)}/session-state`],
  // The first versions wrote `session-state/ID.jsonl`.
  owns: (path, head) =>
    basename(path) === "events.jsonl" || (path.endsWith(".jsonl") && /"type": ?"session\.start"/.test(head())),
  transcripts: (path) => [fileTranscript(path, read, originIn)],
};
