import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { ifPresent } from "../support/files.ts";

const NEWLINE = 10;
/** Most searches end within the first piece, so that one is small. */
const PIECE = { first: 32 * 1024, most: 256 * 1024 };

/** Whole lines of a file, and where they start in it. The bytes hold only until the next piece is read. */
export interface Piece {
  bytes: Buffer;
  at: number;
}

export interface PlacedLine {
  text: string;
  at: number;
  /** In bytes, without the newline. */
  length: number;
}

/** A file from its end to its start, in the memory of one piece or of its longest line. */
function* piecesFromEnd(fd: number): Generator<Piece> {
  let buffer = Buffer.allocUnsafe(PIECE.first);
  for (let end = fstatSync(fd).size; end > 0; ) {
    const from = Math.max(0, end - buffer.length);
    const read = buffer.subarray(0, readSync(fd, buffer, 0, end - from, from));
    const start = from === 0 ? 0 : read.indexOf(NEWLINE) + 1;
    const hasLine = from === 0 || (start > 0 && start < read.length);
    if (hasLine) {
      yield { bytes: read.subarray(start), at: from + start };
      end = from + start;
    }
    if (end > 0 && (!hasLine || buffer.length < PIECE.most)) buffer = Buffer.allocUnsafe(buffer.length * 8);
  }
}

/** The same by path. A missing file has no pieces. */
export function* piecesOf(path: string): Generator<Piece> {
  const fd = ifPresent(() => openSync(path, "r"));
  if (fd === undefined) return;
  try {
    yield* piecesFromEnd(fd);
  } finally {
    closeSync(fd);
  }
}

/** The lines of a piece that contain a needle, the last first. Without one, all that are not empty. */
export function* linesWith({ bytes, at }: Piece, needle = ""): Generator<PlacedLine> {
  // Searching forwards is several times faster.
  const spans: [start: number, end: number][] = [];
  for (let found = bytes.indexOf(needle); found >= 0 && found < bytes.length; ) {
    const newline = bytes.indexOf(NEWLINE, found);
    const end = newline < 0 ? bytes.length : newline;
    if (end > found) spans.push([needle ? bytes.lastIndexOf(NEWLINE, found) + 1 : found, end]);
    found = needle ? bytes.indexOf(needle, end) : end + 1;
  }
  for (const [start, end] of spans.reverse())
    yield { text: bytes.toString("utf8", start, end), at: at + start, length: end - start };
}

/** The same of a whole file, open or by path. */
export function* linesOf(file: number | string, needle = ""): Generator<PlacedLine> {
  for (const piece of typeof file === "number" ? piecesFromEnd(file) : piecesOf(file)) yield* linesWith(piece, needle);
}
