import { readFileSync, statSync } from "node:fs";
import type { Shared } from "../../learning/ports.ts";
import type { Listed, Protocol, Scar } from "../../learning/records.ts";
import type { Cause, Patterns } from "../../reading/finding.ts";
import { decodeText } from "../../support/decode.ts";
import { ifPresent } from "../../support/files.ts";
import { printable } from "../../support/printable.ts";
import { Refusal } from "../../support/refusal.ts";
import { SHARED_FILE } from "../layout.ts";
import { BadLine, FILE_LIMIT, linesIn } from "./line.ts";
import { isPersonal, type Person, personAt } from "./person.ts";
import { recordOfLines, type SharedLine, sharedLineIn, waysOut } from "./shared-line.ts";

/** Each line that may hold an error costs a reading, so a run looks at no more than these. */
const MOST_CANDIDATES = 40;
const FAMILY_READ = 12;
const REPLACES = /"replaces"\s*:\s*\[([^[\]]*)\]/;
const NOTE = /"notes?"\s*:\s*(?:\[\s*)?"/;

type Sought = Pick<Cause, "fp" | "normal">;

export interface SharedOptions {
  repo: string;
  patterns: Patterns;
  /** Today's fingerprinter. */
  reader: string;
  onFault(fault: unknown): void;
}

/** The IDs of the lines that others have taken the place of. */
export function replacedIn(lines: string[]): Set<string> {
  return new Set(lines.flatMap((line) => REPLACES.exec(line)?.[1]?.match(/\w+/g) ?? []));
}

/** A repository's shared records. They are a stranger's, and only the lines that matter to a run are parsed. */
export class SharedFile implements Shared {
  readonly path: string;
  private readonly person: Person;
  private cached: string[] | undefined;
  private replaced: Set<string> | undefined;
  private readonly parsed = new Map<string, SharedLine | BadLine>();

  constructor(
    private readonly root: string,
    private readonly options: SharedOptions,
  ) {
    this.path = `${root}/${SHARED_FILE}`;
    this.person = personAt(root);
  }

  scar(cause: Sought): Scar | undefined {
    const found = this.records(this.candidates(cause));
    return found.find((record): record is Scar => record.kind === "scar" && record.fp === cause.fp);
  }

  mayHaveNote(cause: Sought): boolean {
    return this.candidates(cause).some((line) => NOTE.test(line));
  }

  family(family: string): Scar[] {
    const lines = this.linesOrNone().filter((line) => line.includes(`"${family}"`));
    const found = this.records(lines.slice(-FAMILY_READ));
    return found.filter((record): record is Scar => record.kind === "scar" && record.family === family);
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

  /** What keeps the file, or lines of it, from being used. */
  problems(): string[] {
    try {
      return this.lines().flatMap((text, index) => {
        const line = text.trim() && this.parse(text);
        const whys =
          line instanceof BadLine
            ? [line.why]
            : (line && this.isLive(line) ? waysOut(line, this.root) : []).map(
                (path) => `its fix leads out of the repository, by ${printable(path, 100)}`,
              );
        return whys.map((why) => `${SHARED_FILE}:${index + 1}: ${why}`);
      });
    } catch (fault) {
      return [(fault as Error).message];
    }
  }

  /** The file as it is now. */
  text(): string {
    const stats = ifPresent(() => statSync(this.path, { throwIfNoEntry: false }));
    if (!stats) return "";
    if (!stats.isFile()) throw new Refusal(`${SHARED_FILE} is not a plain file`);
    if (stats.size > FILE_LIMIT) throw new Refusal(`${SHARED_FILE} is larger than 50 MB, and is not read`);
    return decodeText(readFileSync(this.path));
  }

  parse(text: string): SharedLine | BadLine {
    const line = this.parsed.get(text) ?? sharedLineIn(text, { ...this.options, person: this.person });
    this.parsed.set(text, line);
    return line;
  }

  private candidates({ fp, normal }: Sought): string[] {
    const lines = this.linesOrNone();
    if (lines.length === 0) return [];
    const words = (normal.match(/[A-Za-z_]+/g) ?? []).filter((word) => !this.person.names.includes(word));
    const word = words.reduce((a, b) => (b.length >= a.length ? b : a), "");
    // Only a line of another fingerprinter, or with the reader's name in its error, can have another fingerprint.
    const ours = `"reader":"${this.options.reader}"`;
    const others = lines.filter((line) => line.includes(word) && (!line.includes(ours) || isPersonal(line)));
    return [...others, ...lines.filter((line) => line.includes(fp))].slice(-MOST_CANDIDATES);
  }

  private lines(): string[] {
    return linesIn(this.text());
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

  private isLive({ id }: SharedLine): boolean {
    this.replaced ??= replacedIn(this.linesOrNone());
    return !this.replaced.has(id);
  }

  private records(texts: string[]): Listed[] {
    const lines = [...new Set(texts)]
      .map((text) => this.parse(text))
      .filter((line): line is SharedLine => !(line instanceof BadLine) && this.isLive(line));
    const records = [...Map.groupBy(lines, ({ key }) => key).values()].flatMap(
      (own) => recordOfLines(own, this.root) ?? [],
    );
    return records.sort((a, b) => a.ms - b.ms);
  }
}
