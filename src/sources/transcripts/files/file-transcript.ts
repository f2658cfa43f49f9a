import { statSync } from "node:fs";
import { parseObject } from "../../../support/files.ts";
import { endOf } from "../../../support/rows.ts";
import { textOf } from "../../agents/payload.ts";
import type { Action, Origin, Transcript } from "../transcript.ts";
import { COMPRESSED, chunksIn } from "./chunks.ts";

const HEAD = 64 * 1024;

export function timeOf(value: unknown): number {
  return (typeof value === "number" ? value : Date.parse(String(value))) || 0;
}

/** The first string under this name in some JSON, which may be cut short. */
export function firstField(json: string, name: string): string | undefined {
  const [field] = new RegExp(String.raw`"${name}": ?"(?:[^"\\\n]|\\.){1,4096}"`).exec(json) ?? [];
  return field && textOf(parseObject(`{${field}}`)?.[name]);
}

async function headOf(path: string): Promise<string> {
  if (!COMPRESSED.test(path)) return endOf(path, HEAD);
  for await (const chunk of chunksIn(path)) return chunk.toString("utf8", 0, HEAD);
  return "";
}

/** A session that is a file of its own. `originIn` gets the start of its text. */
export function fileTranscript(
  path: string,
  read: (path: string, onSkip: () => void) => AsyncIterable<Action>,
  originIn: (head: string) => Origin,
): Transcript {
  const { size, mtimeMs } = statSync(path);
  return {
    path,
    key: path.replace(COMPRESSED, ""),
    stamp: `${size}-${Math.floor(mtimeMs)}`,
    compressed: COMPRESSED.test(path),
    async opening() {
      const head = await headOf(path);
      const times = ["timestamp", "startTime"].flatMap((name) => timeOf(firstField(head, name)) || []);
      return { ...originIn(head), start: times.length > 0 ? Math.min(...times) : mtimeMs };
    },
    actions: (onSkip) => read(path, onSkip),
  };
}
