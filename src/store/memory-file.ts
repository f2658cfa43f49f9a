import { existsSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Memory } from "../learning/ports.ts";
import { keyOf, type MemoryRecord, type Scar } from "../learning/records.ts";
import { appendLines, readIfPresent, replaceFile, sweepTemporaries } from "../support/files.ts";
import { isDueForCompaction } from "./compaction.ts";
import { type Contents, evict, formatContents, parseContents, type Reader } from "./contents.ts";
import { keepFacts } from "./guide/facts.ts";
import { paths } from "./layout.ts";
import { decode, encode, keyNeedle, lineStart, OWN_LINE } from "./lines.ts";
import { withLock } from "./lock.ts";
import { MappedFile } from "./mapped-file.ts";
import { lineMask, oncePerRelease } from "./old-secrets.ts";
import { linesOf, linesWith, type PlacedLine } from "./pieces.ts";
import { held, type RecordScan, type Scanned } from "./record-scan.ts";

const FAMILY_READ = 12;
const KEY_OF_ERROR = /^(?:scar|flake):(\w+)$/;

export interface MemoryOptions {
  reader: Reader;
  cap: number;
  onFault(fault: unknown): void;
}

/** One repository's records: an append-only file in which the latest line for a key wins. */
export class MemoryFile implements Memory {
  readonly path: string;
  /** The file under today's keys, if it has others and cannot be rewritten. */
  private rekeyedCopy: Buffer | undefined;
  private isChecked = false;
  private readonly file: MappedFile;

  constructor(
    private readonly home: string,
    private readonly repo: string,
    private readonly options: MemoryOptions,
  ) {
    this.path = paths.memory(home, repo);
    this.file = new MappedFile(this.path);
  }

  get<Some extends MemoryRecord>(key: string): Some | undefined {
    this.rekeyOnce();
    // Every hint needs an error's scar and its flake, and one search finds both.
    const fp = KEY_OF_ERROR.exec(key)?.[1];
    const lines = fp && !this.rekeyedCopy ? this.file.rareLinesWith(`:${fp}"`) : this.linesWith(`${keyNeedle(key)}"`);
    return latest(lines, key);
  }

  startingWith<Some extends MemoryRecord>(key: string): Some[] {
    const found = new Map<string, MemoryRecord>();
    for (const { text } of this.linesWith(keyNeedle(key))) {
      const record = decode(text)?.record;
      if (record && !found.has(keyOf(record))) found.set(keyOf(record), record);
    }
    return [...found.values()] as Some[];
  }

  family(family: string): Scar[] {
    const found = new Map<string, Scar>();
    for (const { text } of this.linesWith(`"family":"${family}"`)) {
      const record = decode(text)?.record;
      if (record?.kind === "scar" && !found.has(record.fp)) found.set(record.fp, record);
      if (found.size === FAMILY_READ) break;
    }
    return [...found.values()];
  }

  all(): MemoryRecord[] {
    this.rekeyOnce();
    return [...parseContents(this.rekeyedCopy ?? this.read(), this.options.reader).records.values()];
  }

  /** The records one at a time, the last written first. */
  scan(scan: RecordScan): IteratorObject<Scanned> {
    this.rekeyOnce();
    return this.rekeyedCopy ? this.all().reverse().values().map(held) : scan.of(this.path);
  }

  update<Some extends MemoryRecord>(
    key: string,
    change: (old: Some | undefined) => Some | undefined,
  ): Some | undefined {
    let appended: { record: Some; over: Some | undefined } | undefined;
    const changed = this.locked((onDisk, confirm) => {
      const stale = this.isStale();
      const bytes = stale ? this.rekeyed(onDisk) : onDisk;
      const old = latest<Some>(linesWith({ bytes, at: 0 }, `${keyNeedle(key)}"`), key);
      // If the lock was lost after the append, others may have built on the line, or have compacted it away.
      if (appended && JSON.stringify(old) !== JSON.stringify(appended.over)) return appended.record;
      const record = change(old);
      if (!record || record === old) return undefined;
      if (stale) this.write(bytes, confirm);
      this.markLauncher(record);
      confirm();
      // Appending first keeps the record even if the disk has no room for a compacted copy.
      appendLines(this.path, [encode(record, this.options.reader.name)]);
      appended = { record, over: old };
      if (record.kind === "scar" && (record.confirmed || (old as Scar | undefined)?.confirmed))
        keepFacts(this.home, this.repo, [record], false);
      confirm();
      const { cap } = this.options;
      if (isDueForCompaction(bytes, cap)) this.compact(this.read(), (contents) => evict(contents, cap, key), confirm);
      return record;
    });
    this.maskOnce();
    return changed;
  }

  /**
   * Changes any records at once, leaves no trace of removed ones in the file, and masks what earlier releases did not.
   * It evicts nothing. `change` may be called again.
   */
  rewrite<Result>(change: (contents: Contents) => Result, masked = this.maskedLines()): Result {
    return this.locked((bytes, confirm) => this.compact(bytes, change, confirm, masked));
  }

  maskOnce(): void {
    try {
      if (!existsSync(this.path)) return;
      oncePerRelease(paths.masked(this.home, this.repo), () => {
        const masked = this.maskedLines();
        if (masked.size > 0) this.rewrite(() => {}, masked);
      });
    } catch (fault) {
      this.options.onFault(fault);
    }
  }

  /** Each line that holds a secret, with its masked form. Masking is slow, so it is done before the lock is taken. */
  private maskedLines(): Map<string, string> {
    const mask = lineMask();
    const masked = new Map<string, string>();
    for (const { text } of linesOf(this.path)) {
      const line = OWN_LINE.test(text) ? mask(text) : text;
      if (line !== text) masked.set(text, line);
    }
    return masked;
  }

  private locked<Result>(action: (bytes: Buffer, confirm: () => void) => Result): Result {
    this.rekeyedCopy = undefined;
    this.isChecked = false;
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
    rmSync(paths.tips(this.home, this.repo), { force: true });
  }

  private linesWith(needle: string): Iterable<PlacedLine> {
    this.rekeyOnce();
    return this.rekeyedCopy ? linesWith({ bytes: this.rekeyedCopy, at: 0 }, needle) : this.file.linesWith(needle);
  }

  private rekeyOnce(): void {
    try {
      // A hint may be waiting, so nothing is masked now.
      if (!this.isChecked && this.isStale()) this.rewrite(() => {}, new Map());
    } catch (fault) {
      // A read-only store still recalls.
      this.options.onFault(fault);
      this.rekeyedCopy = this.rekeyed(this.read());
    }
    this.isChecked = true;
  }

  private isStale(): boolean {
    const { name } = this.options.reader;
    for (const { text } of linesOf(this.path)) {
      // The usual answer needs no parsing: even a torn line was appended to a file that had its reader's keys.
      if (text.startsWith(lineStart(name))) return false;
      const line = decode(text);
      if (line) return line.reader !== name;
    }
    return false;
  }

  private rekeyed(bytes: Buffer): Buffer {
    return formatContents(parseContents(bytes, this.options.reader), this.options.reader);
  }

  private compact<Result>(
    bytes: Buffer,
    change: (contents: Contents) => Result,
    confirm: () => void,
    masked?: Map<string, string>,
  ): Result {
    const contents = parseContents(bytes, this.options.reader, masked?.size ? masked : undefined);
    const result = change(contents);
    for (const record of contents.records.values()) this.markLauncher(record);
    this.write(formatContents(contents, this.options.reader), confirm);
    keepFacts(this.home, this.repo, [...contents.records.values()], true);
    return result;
  }

  /** Tells later passes that they might retire this protocol, so that all others need not read the memory. */
  private markLauncher(record: MemoryRecord): void {
    if (record.kind !== "protocol" || !record.change) return;
    const path = paths.launcher(this.home, record.change.from.launcher.split(" ")[0] ?? "");
    if (!existsSync(path)) replaceFile(path, "");
  }
}

/** The record for a key, among lines that come the last first. */
export function latest<Some extends MemoryRecord>(lines: Iterable<PlacedLine>, key: string): Some | undefined {
  for (const { text } of lines) {
    const record = decode(text)?.record;
    if (record && keyOf(record) === key) return record as Some;
  }
  return undefined;
}
