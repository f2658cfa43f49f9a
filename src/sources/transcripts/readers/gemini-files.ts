import { basename, dirname } from "node:path";
import { readIfPresent } from "../../../support/files.ts";
import { fieldsOf, listOf, type Payload } from "../../agents/payload.ts";
import { holdsAny, pickedFrom, ROW_LIMIT, rowOf, rowsIn } from "../files/rows.ts";

const WANTED = holdsAny('"toolCalls"');
const MESSAGE = { opens: /^ {4}\{\r?$/, closes: /^ {4}\},?\r?$/ };
const FILE_ARGUMENT = /"(?:file_path|absolute_path|dir_path|path)": ?"(\/[^"\\]{1,4096})"/;

function projectOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/chats/"));
}

export function markedRoot(path: string): string | undefined {
  return (
    readIfPresent(`${projectOf(path)}/.project_root`)
      ?.toString()
      .trim() || undefined
  );
}

/** An older project has no mark. Its folder is named by the SHA-256 of its root, which lies above the files it names. */
export async function hashedRoot(path: string): Promise<string | undefined> {
  const project = projectOf(path);
  function rootAbove(place: string | undefined): string | undefined {
    if (!place || place === dirname(place)) return undefined;
    return Bun.SHA256.hash(place, "hex") === basename(project) ? place : rootAbove(dirname(place));
  }
  for await (const root of pickedFrom(path, (line) => rootAbove(FILE_ARGUMENT.exec(line ?? "")?.[1]))) return root;
  const registry = fieldsOf(readIfPresent(`${dirname(dirname(project))}/projects.json`)?.toString());
  return [process.cwd(), ...Object.keys(fieldsOf(registry.projects))].map(rootAbove).find(Boolean);
}

/** Before 0.39 a session is one JSON value. Parsed whole it takes ten times its size, so its indentation cuts it up. */
async function* messagesOfValue(path: string, onSkip: () => void): AsyncGenerator<Payload> {
  /** Undefined between messages, and null in one that is too long. */
  let message: string | null | undefined;
  function pick(line: string | null): Payload | undefined {
    if (message === undefined) {
      if (line === null || line.startsWith('{"')) return rowOf(line, WANTED, onSkip);
      if (MESSAGE.opens.test(line)) message = "{";
    } else if (line !== null && MESSAGE.closes.test(line)) {
      const text = message && `${message}}`;
      message = undefined;
      return rowOf(text, WANTED, onSkip);
    } else message = message && line !== null && message.length + line.length < ROW_LIMIT ? message + line : null;
    return undefined;
  }
  // A value without indentation is one row.
  for await (const row of pickedFrom(path, pick)) yield* row.messages ? listOf(row.messages) : [row];
  if (message !== undefined) onSkip();
}

/** The messages that have tool calls. */
export function messagesIn(path: string, onSkip: () => void): AsyncGenerator<Payload> {
  return path.endsWith(".json") ? messagesOfValue(path, onSkip) : rowsIn(path, WANTED, onSkip);
}
