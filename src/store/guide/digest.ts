import { statSync } from "node:fs";
import type { Tip } from "../../learning/recall/guide/tip.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import { parseObject, readIfPresent, replaceFile } from "../../support/files.ts";
import { hash64 } from "../../support/hash.ts";
import { paths } from "../layout.ts";
import { decode } from "../lines.ts";
import { linesOf } from "../pieces.ts";

/**
 * The tips of a large memory, as of some length of its file, which only grows until it is rewritten. So a session's
 * start reads only the lines since the last. A rewrite removes the digest, and with it the words of what was forgotten.
 */
export class Digest {
  private readonly path: string;
  private readonly memory: string;
  private readonly stamp: string;
  private readonly length: number;

  /** `sources` names all else that the tips were derived from. */
  constructor(
    home: string,
    repo: string,
    private readonly sources: string,
  ) {
    this.path = paths.tips(home, repo);
    this.memory = paths.memory(home, repo);
    this.stamp = this.stampNow();
    this.length = statSync(this.memory, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** The tips as they were, and the records that have been written since. Undefined if all must be read. */
  read(): { tips: Tip[]; news: MemoryRecord[] } | undefined {
    const { stamp, length, tips } = parseObject(readIfPresent(this.path)?.toString()) ?? {};
    if (stamp !== this.stamp || typeof length !== "number" || length > this.length) return undefined;
    const news = new Map<string, MemoryRecord>();
    for (const { text, at } of length < this.length ? linesOf(this.memory) : []) {
      if (at < length) break;
      const record = decode(text)?.record;
      if (record && !news.has(keyOf(record))) news.set(keyOf(record), record);
    }
    return { tips: tips as Tip[], news: [...news.values()] };
  }

  write(tips: Tip[]): void {
    const confirm = (): void => {
      if (this.stampNow() !== this.stamp) throw new Error("the memory was rewritten while its tips were read");
    };
    replaceFile(this.path, JSON.stringify({ stamp: this.stamp, length: this.length, tips }), { confirm });
  }

  /** Another build of borg may derive other tips. */
  private stampNow(): string {
    const memory = statSync(this.memory, { throwIfNoEntry: false });
    return hash64([statSync(process.execPath).mtimeMs, memory?.ino, memory?.birthtimeMs, this.sources].join());
  }
}
