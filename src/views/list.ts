import { isDegraded } from "../learning/advice/trust.ts";
import { type Listed, repoName } from "../learning/records.ts";
import type { Paint } from "../support/paint.ts";
import { cut, printable } from "../support/printable.ts";
import { ago } from "./phrases.ts";
import { advicePhrase, fixPhrase, quotedCommand, withNote } from "./wording.ts";

const NARROWEST_TEXT = 30;

export interface ListLayout {
  paint: Paint;
  columns: number;
  now: number;
  /** The records are of several repositories. */
  repos: boolean;
}

function remarks(record: Listed): string {
  const all = [
    isDegraded(record) && "degraded",
    record.kind === "protocol" && !record.proven && "unproven",
    record.origin !== "own" && "shared",
  ].filter(Boolean);
  return all.length > 0 ? `(${all.join(", ")}) ` : "";
}

/** What a record is about, then how it was fixed, and how before that. */
function story(record: Listed): string[] {
  if (record.kind === "protocol")
    return [`protocol for ${printable(record.shape, 100)}`, `${quotedCommand(record.cmd)} works here.`];
  const earlier = record.earlier.map((fix) => `earlier: ${fixPhrase(fix)}.`);
  return [
    printable(record.error_line, 300),
    withNote(advicePhrase(record), record.note) || "no advice yet",
    ...earlier,
  ];
}

/** Records in columns. Each is measured first, so that a long list can be printed as it is read. */
export class ListTable {
  private readonly titles: string[];
  private widths: number[];

  constructor(private readonly layout: ListLayout) {
    this.titles = ["ID", ...(layout.repos ? ["REPOSITORY"] : []), "LAST WORKED", "WORKED"];
    this.widths = this.titles.map(({ length }) => length);
  }

  measure(record: Listed): void {
    this.widths = this.cells(record).map(({ length }, at) => Math.max(length, this.widths[at] ?? 0));
  }

  heading(): string {
    return this.layout.paint("bold", `${this.padded(this.titles).join("")}ERROR AND FIX`);
  }

  rows(record: Listed): string {
    const { paint, columns } = this.layout;
    const indent = this.padded([]).join("");
    const room = Math.max(NARROWEST_TEXT, columns - indent.length);
    const [id = "", ...rest] = this.padded(this.cells(record));
    const [subject = "", ...fixes] = story(record);
    return [
      paint("yellow", id) + paint("dim", rest.join("")) + cut(remarks(record) + subject, room),
      ...fixes.map((fix, nth) => indent + paint(nth === 0 ? "green" : "dim", cut(`↳ ${fix}`, room))),
    ].join("\n");
  }

  private cells({ id, repo, ms, successes, misses }: Listed): string[] {
    const { repos, now } = this.layout;
    const name = repos ? [printable(repoName(repo), 24)] : [];
    return [printable(id, 16), ...name, ago(ms, now), `${successes} of ${successes + misses}`];
  }

  private padded(row: string[]): string[] {
    return this.widths.map((width, at) => (row[at] ?? "").padEnd(width + 2));
  }
}

export function listView(records: Listed[], layout: ListLayout): string {
  const table = new ListTable(layout);
  for (const record of records) table.measure(record);
  return [table.heading(), ...records.map((record) => table.rows(record))].join("\n");
}
