import { readFileSync, statSync } from "node:fs";
import type { Shared } from "../../learning/ports.ts";
import { keyOf, type Listed, type Protocol, type Scar } from "../../learning/records.ts";
import type { Cause, Patterns } from "../../reading/finding.ts";
import { decodeText } from "../../support/decode.ts";
import { ifPresent } from "../../support/files.ts";
import { Refusal } from "../../support/refusal.ts";
import { SHARED_FILE } from "../layout.ts";
import { BadRecord } from "./fields.ts";
import { FILE_LIMIT, recordIn } from "./incoming.ts";

/** Each line that may hold an error costs a reading, so a run looks at no more than these. */
const MOST_CANDIDATES = 40;

export interface SharedOptions {
  repo: string;
  patterns: Patterns;
  /** Today's fingerprinter. */
  reader: string;
  onFault(fault: unknown): void;
}

function latestOfEach(records: Listed[]): Listed[] {
  // A union merge keeps both sides of a changed line.
  return [...new Map(records.toSorted((a, b) => a.ms - b.ms).map((record) => [keyOf(record), record])).values()];
}

/** A repository's shared records. They are a stranger's, and only the lines that matter to a run are parsed. */
export class SharedFile implements Shared {
  readonly path: string;
  private cached: string[] | undefined;

  constructor(
    root: string,
    private readonly options: SharedOptions,
  ) {
    this.path = `${root}/${SHARED_FILE}`;
  }

  scar({ fp, normal }: Cause): Scar | undefined {
    const lines = this.linesOrNone();
    if (lines.length === 0) return undefined;
    const word = (normal.match(/[A-Za-z_]+/g) ?? []).reduce((a, b) => (b.length >= a.length ? b : a), "");
    // Only a line of another fingerprinter can hold this error under another fingerprint.
    const ours = `"reader":"${this.options.reader}"`;
    const others = lines.filter((line) => !line.includes(ours) && line.includes(word));
    const found = this.records([...others, ...lines.filter((line) => line.includes(fp))].slice(-MOST_CANDIDATES));
    return found.find((record): record is Scar => record.kind === "scar" && record.fp === fp);
  }

  protocols(shape: string): Protocol[] {
    const lines = this.linesOrNone().filter(
      (line) => line.includes('"protocol"') && line.includes(JSON.stringify(shape)),
    );
    const found = this.records(lines.slice(-MOST_CANDIDATES));
    return found.filter((record): record is Protocol => record.kind === "protocol" && record.shape === shape);
  }

  /** The records of the file's last lines, or of all. */
  all(lastLines = Number.POSITIVE_INFINITY): Listed[] {
    return this.records(this.linesOrNone().slice(-lastLines));
  }

  /** What keeps the file, or lines of it, from being read. */
  problems(): string[] {
    try {
      return this.lines().flatMap((line, index) => {
        const record = line.trim() && this.parse(line);
        return record instanceof BadRecord ? [`${SHARED_FILE}:${index + 1}: ${record.message}`] : [];
      });
    } catch (fault) {
      return [(fault as Error).message];
    }
  }

  lines(): string[] {
    const stats = ifPresent(() => statSync(this.path, { throwIfNoEntry: false }));
    if (!stats) return [];
    if (!stats.isFile()) throw new Refusal(`${SHARED_FILE} is not a plain file`);
    if (stats.size > FILE_LIMIT) throw new Refusal(`${SHARED_FILE} is larger than 50 MB, and is not read`);
    return decodeText(readFileSync(this.path)).split(/\r\n?|\n/);
  }

  parse(line: string): Listed | BadRecord {
    return recordIn(line, { repo: this.options.repo, patterns: this.options.patterns, origin: "shared" });
  }

  private linesOrNone(): string[] {
    try {
      this.cached ??= this.lines().filter(Boolean);
    } catch (fault) {
      this.options.onFault(fault);
      this.cached = [];
    }
    return this.cached;
  }

  private records(lines: string[]): Listed[] {
    const parsed = lines.map((line) => this.parse(line));
    return latestOfEach(parsed.filter((record): record is Listed => !(record instanceof BadRecord)));
  }
}
