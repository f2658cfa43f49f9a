import { accessSync, constants, type Stats, statSync } from "node:fs";
import { linesOf, linesWith, type PlacedLine } from "./pieces.ts";

/** A smaller file is read as quickly as it is mapped. */
const LEAST_MAPPED = 1024 * 1024;
const PIECE = 1024 * 1024;
const NEWLINE = 10;

function mayMap(path: string, { size }: Stats): boolean {
  if (size < LEAST_MAPPED || typeof Bun === "undefined") return false;
  try {
    // Bun opens it for writing, even for a private mapping.
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * A file of lines that is searched several times, and is only ever appended to or replaced. Mapping it halves the time
 * of a search. Nothing unmaps it, so once it has changed it is read like any other.
 */
export class MappedFile {
  private mapped: { bytes: Buffer; ino: number } | undefined;
  private last: { needle: string; lines: PlacedLine[] } | undefined;

  constructor(private readonly path: string) {}

  /** The lines that contain a needle, the last first. */
  *linesWith(needle: string): Generator<PlacedLine> {
    const bytes = this.bytes();
    if (!bytes) return yield* linesOf(this.path, needle);
    for (let end = bytes.length; end > 0; ) {
      const at = end > PIECE ? bytes.lastIndexOf(NEWLINE, end - PIECE) + 1 : 0;
      yield* linesWith({ bytes: bytes.subarray(at, end), at }, needle);
      end = at;
    }
  }

  /** The same for a needle that few lines have, and that is often asked for twice in a row. */
  rareLinesWith(needle: string): Iterable<PlacedLine> {
    if (!this.bytes()) return this.linesWith(needle);
    if (this.last?.needle !== needle) this.last = { needle, lines: [...this.linesWith(needle)] };
    return this.last.lines;
  }

  private bytes(): Buffer | undefined {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats && !this.mapped && mayMap(this.path, stats))
      this.mapped = { bytes: Buffer.from(Bun.mmap(this.path, { shared: false }).buffer), ino: stats.ino };
    const { bytes, ino } = this.mapped ?? {};
    return ino === stats?.ino && bytes?.length === stats?.size ? bytes : undefined;
  }
}
