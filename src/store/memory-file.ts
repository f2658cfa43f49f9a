import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Memory } from "../learning/ports.ts";
import { keyOf, type MemoryRecord, type Scar } from "../learning/records.ts";
import { appendLines, readIfPresent, replaceFile, sweepTemporaries } from "../support/files.ts";
import { type Contents, evict, formatContents, parseContents, type Reader } from "./contents.ts";
import { paths } from "./layout.ts";
import { decode, encode, keyNeedle, lineStart, linesWith } from "./lines.ts";
import { withLock } from "./lock.ts";

/** The file is compacted when its superseded lines take this share of the live ones' bytes, and these bytes more. */
const SLACK = { share: 0.1, bytes: 32 * 1024 };
const FAMILY_READ = 12;
const ANY_LINE = '{"v":';
/** A key is not longer than a shape, its package and its fingerprinter's name. */
const LINE_HEAD = 1024;
const KEY = /^\{"v":\d+,"reader":"[^"]*","key":"((?:[^"\\]|\\.)*)"/;

export interface MemoryOptions {
  reader: Reader;
  cap: number;
  onFault(fault: unknown): void;
}

/** One repository's records: an append-only file in which the latest line for a key wins. */
export class MemoryFile implements Memory {
  readonly path: string;
  private cached: Buffer | undefined;

  constructor(
    private readonly home: string,
    private readonly repo: string,
    private readonly options: MemoryOptions,
  ) {
    this.path = paths.memory(home, repo);
  }

  get<Some extends MemoryRecord>(key: string): Some | undefined {
    return latest(this.bytes(), key);
  }

  startingWith<Some extends MemoryRecord>(key: string): Some[] {
    const found = new Map<string, MemoryRecord>();
    for (const text of linesWith(this.bytes(), keyNeedle(key))) {
      const record = decode(text)?.record;
      if (record && !found.has(keyOf(record))) found.set(keyOf(record), record);
    }
    return [...found.values()] as Some[];
  }

  family(family: string): Scar[] {
    const found = new Map<string, Scar>();
    for (const text of linesWith(this.bytes(), `"family":"${family}"`)) {
      const record = decode(text)?.record;
      if (record?.kind === "scar" && !found.has(record.fp)) found.set(record.fp, record);
      if (found.size === FAMILY_READ) break;
    }
    return [...found.values()];
  }

  all(): MemoryRecord[] {
    return [...parseContents(this.bytes(), this.options.reader).records.values()];
  }

  update<Some extends MemoryRecord>(
    key: string,
    change: (old: Some | undefined) => Some | undefined,
  ): Some | undefined {
    let appended: Some | undefined;
    return this.locked((onDisk, confirm) => {
      const stale = this.isStale(onDisk);
      const bytes = stale ? this.rekeyed(onDisk) : onDisk;
      const old = latest<Some>(bytes, key);
      // If the lock was lost after the append, the line may have been compacted away, but must not count twice.
      const record = appended ?? change(old);
      if (!record || record === old) return undefined;
      if (stale) this.write(bytes, confirm);
      this.markLauncher(record);
      confirm();
      // Appending first keeps the record even if the disk has no room for a compacted copy.
      appendLines(this.path, [encode(record, this.options.reader.name)]);
      appended = record;
      confirm();
      if (this.isDue(bytes)) this.compact(readIfPresent(this.path), () => {}, [key], confirm);
      return record;
    });
  }

  /** Changes any records at once, and leaves no trace of removed ones in the file. `change` may be called again. */
  rewrite(change: (contents: Contents) => void): void {
    this.locked((bytes, confirm) => this.compact(bytes, change, [], confirm));
  }

  private locked<Result>(action: (bytes: Buffer, confirm: () => void) => Result): Result {
    this.cached = undefined;
    return withLock(this.home, this.repo, (confirm) => {
      // Without its temporary file, a holder that was paused cannot replace the memory later.
      sweepTemporaries(dirname(this.path), basename(this.path));
      return action(this.read(), confirm);
    });
  }

  private read(): Buffer {
    return readIfPresent(this.path) ?? Buffer.alloc(0);
  }

  private write(bytes: Buffer, confirm: () => void): void {
    replaceFile(this.path, bytes, { durable: true, confirm });
  }

  private bytes(): Buffer {
    if (this.cached) return this.cached;
    let bytes = this.read();
    if (this.isStale(bytes)) {
      try {
        this.rewrite(() => {});
        bytes = this.read();
      } catch (fault) {
        // A read-only store still recalls.
        this.options.onFault(fault);
        bytes = this.rekeyed(bytes);
      }
    }
    this.cached = bytes;
    return bytes;
  }

  private isStale(bytes: Buffer): boolean {
    const { name } = this.options.reader;
    // The usual answer needs no parsing: even a torn line was appended to a file that had its reader's keys.
    const start = lineStart(name);
    const last = bytes.lastIndexOf(ANY_LINE);
    if (last >= 0 && bytes.toString("latin1", last, last + start.length) === start) return false;
    return (readerIn(bytes) ?? name) !== name;
  }

  private rekeyed(bytes: Buffer): Buffer {
    return formatContents(parseContents(bytes, this.options.reader), this.options.reader);
  }

  private isDue(bytes: Buffer): boolean {
    const sizes = new Map<string, number>();
    let superseded = 0;
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = bytes.indexOf(10, start) + 1 || bytes.length;
      const key = KEY.exec(bytes.toString("latin1", start, Math.min(end, start + LINE_HEAD)))?.[1];
      if (key === undefined) continue;
      superseded += sizes.get(key) ?? 0;
      sizes.set(key, end - start);
    }
    const listed = [...sizes.keys()].filter((key) => key.startsWith("scar:") || key.startsWith("protocol:")).length;
    const slack = (bytes.length - superseded) * SLACK.share + SLACK.bytes;
    return Math.max(listed, sizes.size - listed) >= this.options.cap || superseded > slack;
  }

  private compact(
    bytes: Buffer | undefined,
    change: (contents: Contents) => void,
    spared: string[],
    confirm: () => void,
  ): void {
    const contents = parseContents(bytes ?? Buffer.alloc(0), this.options.reader);
    change(contents);
    evict(contents, this.options.cap, spared);
    for (const record of contents.records.values()) this.markLauncher(record);
    this.write(formatContents(contents, this.options.reader), confirm);
  }

  /** Tells later passes that they might retire this protocol, so that all others need not read the memory. */
  private markLauncher(record: MemoryRecord): void {
    if (record.kind !== "protocol" || !record.change) return;
    const path = paths.launcher(this.home, record.change.from.launcher.split(" ")[0] ?? "");
    if (!existsSync(path)) replaceFile(path, "");
  }
}

export function latest<Some extends MemoryRecord>(bytes: Buffer, key: string): Some | undefined {
  for (const text of linesWith(bytes, `${keyNeedle(key)}"`)) {
    const record = decode(text)?.record;
    if (record && keyOf(record) === key) return record as Some;
  }
  return undefined;
}

/** A file's fingerprinter. Every writer re-keys the whole file before it appends, so the last line speaks for all. */
export function readerIn(bytes: Buffer): string | undefined {
  for (let at = bytes.lastIndexOf(ANY_LINE); at >= 0; at = at > 0 ? bytes.lastIndexOf(ANY_LINE, at - 1) : -1) {
    const end = bytes.indexOf(10, at);
    const line = decode(bytes.toString("utf8", at, end < 0 ? bytes.length : end));
    if (line) return line.reader;
  }
  return undefined;
}
