import { renameSync, statSync } from "node:fs";
import { type Entry, isEntry, type Tally } from "../learning/journal.ts";
import type { Journal } from "../learning/ports.ts";
import { appendLines, parseObject } from "../support/files.ts";
import { isAhead } from "./clock.ts";
import { FORMAT_VERSION, JOURNAL_LIMIT, paths } from "./layout.ts";
import { withLock } from "./lock.ts";
import { lineMask, oncePerRelease } from "./old-secrets.ts";
import { overwriteLines } from "./overwrite.ts";
import { linesWith, type Piece, piecesOf } from "./pieces.ts";

/** The rules weigh runs against each other, so they get no more than a worktree's latest. */
export const MOST_RUNS = 200;
/** Runs are written as they end, nearly in order: a slow one may land this much later than its time. */
const DISORDER_MS = 60_000;
const TIME = /"ms":(\d+)/;
const TIME_WITHIN = 1024;
/** Every entry has this, and no tally. */
const ENTRY = '"shape":';

function parseLine(text: string): Entry | Tally | undefined {
  const { v, ...line } = parseObject(text) ?? {};
  return v === FORMAT_VERSION && typeof line.ms === "number" ? (line as unknown as Entry | Tally) : undefined;
}

function parseEntry(text: string): Entry | undefined {
  const line = parseLine(text);
  return line && isEntry(line) ? line : undefined;
}

function startsBefore({ bytes }: Piece, ms: number): boolean {
  return Number(TIME.exec(bytes.toString("latin1", 0, TIME_WITHIN))?.[1]) < ms - DISORDER_MS;
}

/** The latest runs of every repository. Appends take no lock. */
export class JournalFile implements Journal {
  /** The newer first. */
  private readonly files: string[];

  /** `afterAppend` is for upkeep that must wait until a run has had its hint. */
  constructor(
    private readonly home: string,
    private readonly afterAppend?: () => void,
  ) {
    this.files = [paths.journal(home), paths.olderJournal(home)];
  }

  append(line: Entry | Tally): void {
    const path = paths.journal(this.home);
    const isFull = (): boolean => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > JOURNAL_LIMIT;
    if (isFull()) withLock(this.home, "journal", () => isFull() && renameSync(path, paths.olderJournal(this.home)));
    appendLines(path, [JSON.stringify({ v: FORMAT_VERSION, ...line })]);
    this.afterAppend?.();
  }

  since(tree: string, ms: number): Entry[] {
    return [...this.latestFirst(tree, ms).take(MOST_RUNS)].reverse();
  }

  /** One worktree's entries back to a time. The journal is read only as far as they are taken. */
  *latestFirst(tree: string, ms = 0): Generator<Entry> {
    for (const piece of this.pieces()) {
      for (const { text } of piece.bytes.includes(tree) ? linesWith(piece, ENTRY) : []) {
        const entry = text.includes(tree) ? parseEntry(text) : undefined;
        if (entry?.tree === tree && entry.ms >= ms && !isAhead(entry.ms)) yield entry;
      }
      if (startsBefore(piece, ms)) return;
    }
  }

  /** Everything, the oldest first. */
  all(): (Entry | Tally)[] {
    const lines = this.pieces().flatMap((piece) => linesWith(piece));
    return [...lines.map(({ text }) => parseLine(text))].filter((line) => !!line).reverse();
  }

  /** Blanks entries, and masks the secrets that earlier releases left in the others. */
  erase(matches: (entry: Entry) => boolean): void {
    const mask = lineMask();
    function change(text: string): string {
      const entry = parseEntry(text);
      return entry ? (matches(entry) ? "" : mask(text)) : text;
    }
    for (const path of this.files) overwriteLines(path, ENTRY, change);
  }

  maskOnce(): void {
    oncePerRelease(paths.masked(this.home, "journal"), () => this.erase(() => false));
  }

  private *pieces(): Generator<Piece> {
    for (const path of this.files) yield* piecesOf(path);
  }
}
