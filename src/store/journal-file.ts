import { fstatSync, readFileSync, readSync, renameSync, statSync, writeSync } from "node:fs";
import { type Entry, isEntry, type Tally } from "../learning/journal.ts";
import type { Journal } from "../learning/ports.ts";
import { appendLines, ifPresent, parseObject, withFile } from "../support/files.ts";
import { isAhead } from "./clock.ts";
import { FORMAT_VERSION, JOURNAL_LIMIT, paths } from "./layout.ts";
import { withLock } from "./lock.ts";

const FIRST_READ = 32 * 1024;
/** Runs are written as they end, nearly in order: a slow one may land this much later than its time. */
const DISORDER_MS = 60_000;
const TIME = /"ms":(\d+)/;

function parseLines(lines: string[]): (Entry | Tally)[] {
  return lines.flatMap((text) => {
    const { v, ...line } = parseObject(text) ?? {};
    return v === FORMAT_VERSION && typeof line.ms === "number" ? [line as unknown as Entry | Tally] : [];
  });
}

/** A file's lines back to about `ms`, and whether it reaches that far. */
function tail(path: string, ms: number): { lines: string[]; complete: boolean } {
  const found = ifPresent(() =>
    withFile(path, "r", 0, (fd) => {
      const { size } = fstatSync(fd);
      for (let length = Math.min(FIRST_READ, size); ; length = Math.min(length * 8, size)) {
        const bytes = Buffer.allocUnsafe(length);
        const text = bytes.toString("utf8", 0, readSync(fd, bytes, 0, length, size - length));
        const complete = Number(TIME.exec(text)?.[1]) < ms - DISORDER_MS;
        if (complete || length === size) return { lines: text.split("\n"), complete };
      }
    }),
  );
  return found ?? { lines: [], complete: false };
}

/** The latest runs of every repository. Appends take no lock. */
export class JournalFile implements Journal {
  constructor(private readonly home: string) {}

  append(line: Entry | Tally): void {
    const path = paths.journal(this.home);
    const isFull = (): boolean => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > JOURNAL_LIMIT;
    if (isFull()) withLock(this.home, "journal", () => isFull() && renameSync(path, paths.olderJournal(this.home)));
    appendLines(path, [JSON.stringify({ v: FORMAT_VERSION, ...line })]);
  }

  since(tree: string, ms: number): Entry[] {
    const ofTree = (line: string): boolean => line.includes(tree) && line.includes('"shape":');
    return parseLines(this.linesSince(ms).filter(ofTree))
      .filter(isEntry)
      .filter((entry) => entry.tree === tree && entry.ms >= ms && !isAhead(entry.ms));
  }

  /** Everything, the oldest first. */
  all(): (Entry | Tally)[] {
    return parseLines(this.linesSince(0));
  }

  /** Blanks entries where they stand, so that no concurrent append is lost. */
  erase(matches: (entry: Entry) => boolean): void {
    for (const path of [paths.olderJournal(this.home), paths.journal(this.home)]) {
      ifPresent(() =>
        withFile(path, "r+", 0, (fd) => {
          let at = 0;
          for (const raw of readFileSync(fd, "latin1").split("\n")) {
            const [line] = parseLines([Buffer.from(raw, "latin1").toString()]);
            if (line && isEntry(line) && matches(line)) writeSync(fd, " ".repeat(raw.length), at);
            at += raw.length + 1;
          }
        }),
      );
    }
  }

  private linesSince(ms: number): string[] {
    const { lines, complete } = tail(paths.journal(this.home), ms);
    return complete ? lines : [...tail(paths.olderJournal(this.home), ms).lines, ...lines];
  }
}
