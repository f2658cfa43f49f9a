import { fstatSync, readSync } from "node:fs";
import { ifPresent, parseObject, withFile } from "./files.ts";

const TAIL = 8 * 1024 * 1024;

type Row = Record<string, unknown>;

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
