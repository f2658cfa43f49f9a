import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { ifPresent, parseObject, withFile } from "./files.ts";
import { linesIn } from "./json-lines.ts";

const CHUNK = 256 * 1024;
/** In characters. A longer row is skipped: it holds an image or a whole context, never a command. */
const ROW_LIMIT = 32 * 1024 * 1024;
const TAIL = 8 * 1024 * 1024;

type Row = Record<string, unknown>;

function* chunksIn(path: string): Generator<Buffer> {
  const fd = openSync(path, "r");
  const chunk = Buffer.allocUnsafeSlow(CHUNK);
  try {
    for (let count = readSync(fd, chunk); count > 0; count = readSync(fd, chunk)) yield chunk.subarray(0, count);
  } finally {
    closeSync(fd);
  }
}

/** The rows of a file of JSON lines that hold one of these pieces. No other is parsed. */
export function* rowsIn(path: string, pieces: string[], onSkip: () => void): Generator<Row> {
  for (const raw of linesIn(chunksIn(path), ROW_LIMIT)) {
    const line = raw?.trim();
    if (line !== undefined && !pieces.some((piece) => line.includes(piece))) {
      if (line !== "" && !line.endsWith("}")) onSkip();
      continue;
    }
    const row = parseObject(line);
    if (row) yield row;
    else onSkip();
  }
}

/** Some bytes of a file as text: its first, or with a negative length its last. */
export function endOf(path: string, length: number): string {
  return withFile(path, "r", 0, (fd) => {
    const { size } = fstatSync(fd);
    const bytes = Buffer.allocUnsafe(Math.min(size, Math.abs(length)));
    return bytes.toString("utf8", 0, readSync(fd, bytes, 0, bytes.length, length < 0 ? size - bytes.length : 0));
  });
}

/** The rows near a file's end that hold all these pieces, the last first. */
export function lastRowsWith(path: string | undefined, ...pieces: string[]): Row[] {
  const lines = (path && ifPresent(() => endOf(path, -TAIL))?.split("\n")) || [];
  const found = lines.filter((line) => pieces.every((piece) => line.includes(piece)));
  return found.reverse().flatMap<Row>((line) => parseObject(line) ?? []);
}
