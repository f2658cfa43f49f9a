import { closeSync, openSync, readSync } from "node:fs";
import { keyOf, type MemoryRecord } from "../learning/records.ts";
import { ifPresent } from "../support/files.ts";
import { decode } from "./lines.ts";
import { linesOf } from "./pieces.ts";

/** Gives a record again, so that whoever sorts many need not hold them all. */
export type Reread = () => MemoryRecord;

export interface Scanned {
  record: MemoryRecord;
  reread: Reread;
}

export function held(record: MemoryRecord): Scanned {
  return { record, reread: () => record };
}

function rereadAt(fd: number, at: number, length: number): Reread {
  return () => {
    const bytes = Buffer.allocUnsafe(length);
    const line = decode(bytes.toString("utf8", 0, readSync(fd, bytes, 0, length, at)));
    if (!line) throw new Error("a memory file was overwritten while it was read");
    return line.record;
  };
}

/** Reads memory files a record at a time. They stay open until it is disposed of, so a rewrite moves no line. */
export class RecordScan implements Disposable {
  private readonly open: number[] = [];

  /** The latest record for each key, from the file's end. `onUnread` hears each torn, foreign or newer line. */
  *of(path: string, needle = "", onUnread?: (text: string) => void): Generator<Scanned> {
    const fd = ifPresent(() => openSync(path, "r"));
    if (fd === undefined) return;
    this.open.push(fd);
    const seen = new Set<string>();
    for (const { text, at, length } of linesOf(fd, needle)) {
      const record = decode(text)?.record;
      if (!record) onUnread?.(text);
      if (!record || seen.has(keyOf(record))) continue;
      seen.add(keyOf(record));
      yield { record, reread: rereadAt(fd, at, length) };
    }
  }

  [Symbol.dispose](): void {
    for (const fd of this.open.splice(0)) closeSync(fd);
  }
}
