import { type Listed, repoName } from "../learning/records.ts";
import { isDegraded } from "../learning/trust.ts";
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

export function listView(records: Listed[], { paint, columns, now, repos }: ListLayout): string {
  const titles = ["ID", ...(repos ? ["REPOSITORY"] : []), "LAST WORKED", "WORKED"];
  const cells = records.map(({ id, repo, ms, successes, misses }) => [
    printable(id, 16),
    ...(repos ? [printable(repoName(repo), 24)] : []),
    ago(ms, now),
    `${successes} of ${successes + misses}`,
  ]);
  const widths = titles.map((title, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), title.length),
  );
  const padded = (row: string[]): string[] => widths.map((width, at) => (row[at] ?? "").padEnd(width + 2));
  const indent = padded([]).join("");
  const room = Math.max(NARROWEST_TEXT, columns - indent.length);

  const rows = records.flatMap((record, at) => {
    const [id = "", ...rest] = padded(cells[at] ?? []);
    const [subject = "", ...fixes] = story(record);
    return [
      paint("yellow", id) + paint("dim", rest.join("")) + cut(remarks(record) + subject, room),
      ...fixes.map((fix, nth) => indent + paint(nth === 0 ? "green" : "dim", cut(`↳ ${fix}`, room))),
    ];
  });
  return [paint("bold", `${padded(titles).join("")}ERROR AND FIX`), ...rows].join("\n");
}
