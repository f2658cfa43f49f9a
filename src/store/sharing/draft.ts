import { BadLine, linesIn, lineText } from "./line.ts";
import type { Fields } from "./outgoing.ts";
import { replacedIn, type SharedFile } from "./shared-file.ts";
import type { SharedLine } from "./shared-line.ts";

/** A branch that is more changes behind than this can bring an old line back. */
const REPLACED_KEPT = 30;

interface Row {
  text: string;
  /** Undefined for a line that borg cannot read, which is left as it is. */
  line: SharedLine | undefined;
}

function withoutTimes(text: string): string {
  return text.replace(/"ms":\d+|,"replaces":\[[^\]]*\]/g, "");
}

/**
 * A shared file that is being changed. Git's union merge keeps both sides of lines that touch, and so brings back a
 * line that one side had changed or deleted. Each line therefore names those that it replaces.
 */
export class Draft {
  private readonly rows: Set<Row[]>;
  private readonly byKey = new Map<string, Row[]>();
  private readonly newline: string;
  private isChanged = false;

  /** Only the lines that hold `needle` are read. */
  constructor(file: Pick<SharedFile, "text" | "parse">, needle = "") {
    const whole = file.text();
    const texts = [...new Set(linesIn(whole).map((text) => text.trim()))].filter(Boolean);
    const replaced = replacedIn(texts);
    this.newline = whole.includes("\r\n") ? "\r\n" : "\n";
    this.rows = new Set();
    for (const text of texts) {
      const line = text.includes(needle) && file.parse(text);
      if (!line || line instanceof BadLine) this.rows.add([{ text, line: undefined }]);
      else if (!replaced.has(line.id)) this.rowsOf(line.key).push({ text, line });
    }
  }

  linesOf(key: string): SharedLine[] {
    return this.byKey.get(key)?.flatMap(({ line }) => line ?? []) ?? [];
  }

  /** Puts one line in the place of all that a record has. Returns it, unless only its time would change. */
  put(key: string, fields: Fields): string | undefined {
    const replaces = this.historyOf(key);
    const text = lineText({ ...fields, ...(replaces.length > 0 && { replaces }) });
    const rows = this.rowsOf(key);
    if (rows.length === 1 && withoutTimes(rows[0]?.text ?? "") === withoutTimes(text)) return undefined;
    rows.splice(0, rows.length, { text, line: undefined });
    this.isChanged = true;
    return text;
  }

  /** Takes a record out. If a commit has had it, a line is left to say so. */
  withdraw(key: string, committed: Set<string>): void {
    if (this.historyOf(key).some((id) => committed.has(id))) this.put(key, { kind: "withdrawn", key });
    else this.rowsOf(key).length = 0;
    this.isChanged = true;
  }

  /** Undefined if nothing has changed. */
  text(): string | undefined {
    const lines = [...this.rows].flat().map(({ text }) => text + this.newline);
    return this.isChanged ? lines.join("") : undefined;
  }

  private historyOf(key: string): string[] {
    const lines = this.linesOf(key);
    const ids = [...lines.map(({ id }) => id), ...lines.flatMap(({ replaces }) => replaces)];
    return [...new Set(ids)].slice(0, REPLACED_KEPT);
  }

  private rowsOf(key: string): Row[] {
    const rows = this.byKey.get(key) ?? [];
    this.byKey.set(key, rows);
    this.rows.add(rows);
    return rows;
  }
}
