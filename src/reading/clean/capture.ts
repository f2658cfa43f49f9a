import { decoderFor } from "../../support/decode.ts";

const BLOCK = 128 * 1024;
const TAIL_BLOCKS = 4;
/** Each block starts with a copy of the end of the one before, so that a line across the seam is whole in one. */
const OVERLAP = 8 * 1024;
const LINES_BEFORE = 6;
const LINES_AFTER = 8;
/** The first and the last this many excerpts of the middle are kept. */
const EXCERPTS = 24;
const EXCERPT_REACH = 1500;
const NEWLINE = 10;
const NINE = 57;
const LOWER_R = 114;
const AFTER_A_LABEL = ": []\r\x1b";
const MOST_REMEMBERED = 4096;

/** The most telling first, and without their first letter where its case varies. */
const NEEDLES = [
  "rror",
  "ERROR",
  "FAIL",
  "xception",
  "panic",
  "atal",
  "annot ",
  "not found",
  "No such",
  "denied",
  "ailed",
  " fault",
];
/** Each needle is one more pass over the output, so fewer are sought after so many blocks: 64 MB, then 256 MB. */
const NEEDLES_AFTER: Record<number, number> = { 512: 3, 2048: 1 };
/** The settings' patterns are tried on every line of so many blocks: 64 MB. */
const OWN_BLOCKS = 512;
/** Output in which every line matches may spend this many looks; then each block gets one a needle. */
const SPARE_LOOKS = 50_000;

/** Keeps the head and tail of any amount of output, and the lines of its middle that may be errors. */
export class Capture {
  /** How many bytes there have been. */
  size = 0;
  #head: Buffer | undefined;
  #tail: Buffer[] = [];
  #current: Buffer | undefined;
  #filled = OVERLAP;
  #dropped = 0;
  #needles: Buffer[] | undefined;
  #excerpts: Buffer[] = [];
  #seen: Set<number> | undefined;
  #looks = SPARE_LOOKS;
  #ownLines: string[] = [];

  /** `isOwnError` tells the lines that the settings' patterns call errors. */
  constructor(private readonly isOwnError?: (line: string) => boolean) {}

  push(bytes: Uint8Array): void {
    this.size += bytes.length;
    for (let from = 0; from < bytes.length; ) {
      const block = this.#blockWithRoom();
      const count = Math.min(bytes.length - from, block.length - this.#filled);
      block.set(count === bytes.length ? bytes : bytes.subarray(from, from + count), this.#filled);
      this.#filled += count;
      from += count;
    }
  }

  text(): string {
    if (!this.#head) return "";
    const bodies = this.#tail.map((block) => this.#body(block));
    const head = this.#body(this.#head);
    const decoder = decoderFor(head);
    if (this.#dropped === 0) return decoder.decode(Buffer.concat([head, ...bodies]));
    const start = decoder.decode(head);
    // The oldest block's overlap was not searched to its end, so it is kept.
    const end = decoder.decode(
      Buffer.concat([...this.#tail.slice(0, 1).map((b) => b.subarray(0, OVERLAP)), ...bodies]),
    );
    const middle = [...this.#ownLines, ...this.#excerpts.map((excerpt) => excerpt.toString())];
    return [start.slice(0, start.lastIndexOf("\n") + 1 || undefined), ...middle, end.slice(end.indexOf("\n") + 1)].join(
      "\n\n",
    );
  }

  /** What came after so many bytes. If that is more than `limit`, which is at most a block, its last whole lines. */
  since(size: number, limit: number): string {
    const count = Math.min(this.size - size, limit);
    if (!this.#head || count === 0) return "";
    const blocks = [this.#head, ...this.#tail].slice(-2);
    const bytes = Buffer.concat(blocks.map((block) => this.#body(block)));
    const text = bytes.subarray(-count).toString();
    return count < this.size - size ? text.slice(text.indexOf("\n") + 1) : text;
  }

  #body(block: Buffer): Buffer {
    return block.subarray(OVERLAP, block === this.#current ? this.#filled : block.length);
  }

  #blockWithRoom(): Buffer {
    const full = this.#current;
    if (full && this.#filled < full.length) return full;
    const oldest = this.#tail.length === TAIL_BLOCKS ? this.#tail.shift() : undefined;
    if (oldest) this.#search(oldest);
    const block = oldest ?? Buffer.allocUnsafeSlow(OVERLAP + BLOCK);
    if (full) {
      full.copy(block, 0, BLOCK);
      this.#tail.push(block);
    } else this.#head = block;
    this.#current = block;
    this.#filled = OVERLAP;
    return block;
  }

  #search(block: Buffer): void {
    this.#needles ??= NEEDLES.map((needle) => Buffer.from(needle));
    this.#needles.length = NEEDLES_AFTER[this.#dropped++] ?? this.#needles.length;
    if (this.isOwnError && this.#dropped < OWN_BLOCKS) this.#searchLines(block, this.isOwnError);
    let hits: number[] | undefined;
    for (const needle of this.#needles) {
      let at = block.indexOf(needle, OVERLAP / 2);
      while (at >= 0 && at < BLOCK + OVERLAP / 2) {
        if (!isPartOfName(block, at, needle) && this.#isNew(block, at)) {
          hits ??= [];
          hits.push(at);
        }
        if (this.#looks-- <= 0) break;
        at = block.indexOf(needle, at + needle.length);
      }
    }
    if (hits) this.#keep(block, hits);
  }

  #searchLines(block: Buffer, isError: (line: string) => boolean): void {
    const [start, end] = [OVERLAP / 2, BLOCK + OVERLAP / 2].map((at) => block.lastIndexOf(NEWLINE, at) + 1);
    for (const line of block.toString("utf8", start, end).split("\n"))
      if (this.#ownLines.length < EXCERPTS && isError(line.slice(0, EXCERPT_REACH)))
        this.#ownLines.push(line.slice(0, EXCERPT_REACH));
  }

  /** Lines that differ only in their digits are one line. */
  #isNew(block: Buffer, at: number): boolean {
    let key = 0;
    for (let i = lineEdge(block, at, -1, 1), end = lineEdge(block, at, 1, 1); i < end; i++) {
      const byte = block[i] ?? 0;
      if (byte > NINE) key = (Math.imul(key, 31) + byte) & 0x3fffffff;
    }
    this.#seen ??= new Set();
    if (this.#seen.size > MOST_REMEMBERED) this.#seen.clear();
    return this.#seen.size < this.#seen.add(key).size;
  }

  #keep(block: Buffer, hits: number[]): void {
    let kept = 0;
    for (const at of hits.sort((a, b) => a - b).slice(0, EXCERPTS)) {
      const start = Math.max(kept, lineEdge(block, at, -1, LINES_BEFORE + 1));
      kept = lineEdge(block, at, 1, LINES_AFTER + 1);
      if (kept <= start) continue;
      if (this.#excerpts.length === 2 * EXCERPTS) this.#excerpts.splice(EXCERPTS, 1);
      this.#excerpts.push(Buffer.from(block.subarray(start, kept)));
    }
  }
}

/** `test_error_page`, `errors.py` and `error=0.3` report nothing. */
function isPartOfName(block: Buffer, at: number, needle: Buffer): boolean {
  const next = block[at + needle.length] ?? 0;
  return needle[0] === LOWER_R && next !== NEWLINE && !AFTER_A_LABEL.includes(String.fromCharCode(next));
}

/** The start of the farthest of so many lines in one direction that lies within reach. */
function lineEdge(block: Buffer, at: number, step: 1 | -1, lines: number): number {
  let edge = at + step * EXCERPT_REACH;
  for (let i = at, left = lines; left > 0 && Math.abs(i - at) < EXCERPT_REACH; i += step) {
    if (block[i] !== NEWLINE) continue;
    edge = i + 1;
    left--;
  }
  return edge;
}
