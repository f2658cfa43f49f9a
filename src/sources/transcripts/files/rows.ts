import { LINE_LIMIT, LineSplitter, objectIn } from "../../../support/json-lines.ts";
import type { Payload } from "../../agents/payload.ts";
import { chunksIn } from "./chunks.ts";

type Filter = (line: string) => boolean;

export function holdsAny(...pieces: string[]): Filter {
  return (line) => pieces.some((piece) => line.includes(piece));
}

/** The wanted rows of a file of JSON lines. No other is parsed. */
export async function* rowsIn(path: string, isWanted: Filter, onSkip: () => void): AsyncGenerator<Payload> {
  function rowOf(raw: string | null): Payload | undefined {
    const line = raw?.trim();
    if (line === "" || (line?.endsWith("}") && !isWanted(line))) return undefined;
    const row = line === undefined ? undefined : objectIn(line);
    if (!row) onSkip();
    return row;
  }
  // A longer row holds an image or a whole context, never a command.
  const splitter = new LineSplitter(LINE_LIMIT);
  for await (const chunk of chunksIn(path)) {
    for (const line of splitter.push(chunk)) {
      const row = rowOf(line);
      if (row) yield row;
    }
  }
  const last = rowOf(splitter.last());
  if (last) yield last;
}
