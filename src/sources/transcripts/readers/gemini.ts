import { readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { readIfPresent } from "../../../support/files.ts";
import { gemini, resultOf } from "../../agents/adapters/gemini.ts";
import type { Result } from "../../agents/event.ts";
import { directoryFrom, fieldsOf, listOf, type Payload, textOf } from "../../agents/payload.ts";
import { hunksOfDiff } from "../edits/hunks.ts";
import { fileTranscript, timeOf } from "../files/file-transcript.ts";
import { holdsAny, rowsIn } from "../files/rows.ts";
import type { Action, FileChange, TranscriptReader } from "../transcript.ts";

/** Before 0.39 a session is one JSON value, which must be held whole. */
const WHOLE_LIMIT_MB = 32;
const FULL_TRAILER = /\nError: .*\nExit Code: (\S+)\nSignal: (\S+)\nBackground PIDs: .*\nProcess Group PGID: \S+\s*$/;
const FULL_HEADER = /^Command: [\s\S]*?\nDirectory: .*\n(?:Output|Stdout): (?:\(empty\))?/;
const UNFINISHED = /^Command (?:was (?:automatically )?cancelled|moved to background)/;
const FILE_ARGUMENT = /"(?:file_path|absolute_path|dir_path|path)": ?"(\/[^"\\]+)"/g;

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
  const path = file && display.fileDiff ? directoryFrom(root, file) : undefined;
  if (path) return { kind: "edit", session, ms, path, shown: shownOf(display) };
  const [command, cwd] = [textOf(args.command), directoryFrom(root, args.dir_path ?? args.directory)];
  if (call.name !== "run_shell_command" || !command || !cwd) return undefined;
  const response = fieldsOf(fieldsOf(listOf([call.result].flat())[0]?.functionResponse).response);
  const result = endingOf(textOf(response.output)?.split("<hook_context>")[0] ?? "");
  if (!result) return undefined;
  // For a silent command the display has Gemini's own words.
  const output = result.output && (textOf(call.resultDisplay) ?? result.output);
  return { kind: "command", session, ms, start, command, cwd, ...result, output, background: !!args.is_background };
}

/** An older project's folder is named by the SHA-256 of its root, which lies above the files that the session names. */
function rootOf(path: string, text: string): string | undefined {
  const project = path.slice(0, path.lastIndexOf("/chats/"));
  const marked = readIfPresent(`${project}/.project_root`)?.toString().trim();
  if (marked) return marked;
  const registry = fieldsOf(readIfPresent(`${dirname(dirname(project))}/projects.json`)?.toString());
  const named = Array.from(text.matchAll(FILE_ARGUMENT), ([, file = ""]) => file);
  for (const place of new Set([process.cwd(), ...Object.keys(fieldsOf(registry.projects)), ...named]))
    for (let folder = place; folder !== dirname(folder); folder = dirname(folder))
      if (Bun.SHA256.hash(folder, "hex") === basename(project)) return folder;
  return undefined;
}

/** The actions of each row in turn. A row is written again as its calls proceed. */
function rowReader(root: string | undefined): (row: Payload) => Action[] {
  const done = new Set<unknown>();
  let session = "";
  return (row) => {
    session ||= textOf(row.sessionId) ?? "";
    return (row.type === "gemini" ? listOf(row.toolCalls) : []).flatMap((call) => {
      const id = call.id ?? call.timestamp;
      const isDue = root && call.status === "success" && !done.has(id);
      const action = isDue && actionOf(call, root, session, timeOf(row.timestamp));
      if (action) done.add(id);
      return action || [];
    });
  };
}

function actionsOfWhole(path: string): Action[] {
  if (statSync(path).size > WHOLE_LIMIT_MB * 1024 * 1024) throw new Error(`it is larger than ${WHOLE_LIMIT_MB} MB`);
  const text = new TextDecoder().decode(readFileSync(path));
  const whole = fieldsOf(JSON.parse(text));
  return [whole, ...listOf(whole.messages)].flatMap(rowReader(rootOf(path, text)));
}

async function* read(path: string, onSkip: () => void): AsyncGenerator<Action> {
  if (path.endsWith(".json")) return yield* actionsOfWhole(path);
  const actionsOf = rowReader(rootOf(path, ""));
  for await (const row of rowsIn(path, holdsAny('"sessionId"', '"toolCalls"'), onSkip)) yield* actionsOf(row);
}

export const geminiTranscripts: TranscriptReader = {
  agent: "gemini",
  homes: (home, env) => [`${gemini.folder(home, env)}/tmp`],
  owns: (path) => /\/chats\/.*\.jsonl?$/.test(path),
  transcripts: (path) => [fileTranscript(path, read, (head) => ({ folder: rootOf(path, head) }))],
};
