import { LineSplitter, objectIn } from "../../../support/json-lines.ts";
import type { Payload } from "../../agents/payload.ts";
import { chunksIn } from "./chunks.ts";

/** In characters. A longer row holds an image or a whole context, never a command. */
export const ROW_LIMIT = 8_000_000;

type Filter = (line: string) => boolean;

export function holdsAny(...pieces: string[]): Filter {
  return (line) => pieces.some((piece) => line.includes(piece));
}

/** What `pick` makes of a file's lines. It gets null for one that is too long. */
export async function* pickedFrom<Picked>(
  path: string,
  pick: (line: string | null) => Picked | undefined,
): AsyncGenerator<Picked> {
  const splitter = new LineSplitter(ROW_LIMIT);
  for await (const chunk of chunksIn(path)) {
    for (const line of splitter.push(chunk)) {
      const picked = pick(line);
      if (picked) yield picked;
    }
  }
  const last = pick(splitter.last());
  if (last) yield last;
}

/** The row in a text, which is parsed only if it is wanted. */
export function rowOf(text: string | null, isWanted: Filter, onSkip: () => void): Payload | undefined {
  const line = text?.trim();
  if (line === "" || (line?.endsWith("}") && !isWanted(line))) return undefined;
  const row = line === undefined ? undefined : objectIn(line);
  if (!row) onSkip();
  return row;
}

/** The wanted rows of a file of JSON lines. */
export function rowsIn(path: string, isWanted: Filter, onSkip: () => void): AsyncGenerator<Payload> {
  return pickedFrom(path, (line) => rowOf(line, isWanted, onSkip));
}
