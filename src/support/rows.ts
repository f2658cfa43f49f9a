import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { ifPresent, parseObject, withFile } from "./files.ts";

const CHUNK = 256 * 1024;
/** A longer row is skipped: it holds an image or a whole context, never a command. */
const ROW_LIMIT = 32 * 1024 * 1024;
const TAIL = 8 * 1024 * 1024;
const NEWLINE = 10;

type Row = Record<string, unknown>;

/** A file's lines, each valid until the next. One past the limit is undefined. */
function* linesIn(path: string): Generator<Buffer | undefined> {
  const fd = openSync(path, "r");
  let buffer = Buffer.allocUnsafeSlow(CHUNK);
  let [filled, isOver] = [0, false];
  try {
    for (;;) {
      const count = readSync(fd, buffer, filled, buffer.length - filled, null);
      const bytes = buffer.subarray(0, filled + count);
      let start = 0;
      for (let end = bytes.indexOf(NEWLINE, filled); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
        yield isOver ? undefined : bytes.subarray(start, end);
        [start, isOver] = [end + 1, false];
      }
      if (count === 0) return yield isOver ? undefined : bytes.subarray(start);
      filled = bytes.copy(buffer, 0, start);
      if (filled === ROW_LIMIT) [filled, isOver] = [0, true];
      else if (filled === buffer.length) buffer = Buffer.concat([buffer], 2 * filled);
    }
  } finally {
    closeSync(fd);
  }
}

/** The rows of a file of JSON lines that hold one of these pieces. No other is parsed. */
export function* rowsIn(path: string, pieces: string[], onSkip: () => void): Generator<Row> {
  const decoder = new TextDecoder();
  for (const line of linesIn(path)) {
    if (line && !pieces.some((piece) => line.includes(piece))) {
      if (!/^\s*$|}\s*$/.test(line.toString("latin1", Math.max(0, line.length - 8)))) onSkip();
      continue;
    }
    const row = line && parseObject(decoder.decode(line));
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
