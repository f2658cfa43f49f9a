import { type MemoryRecord, repoName, type Scar } from "../learning/records.ts";
import { isDegraded } from "../learning/trust.ts";
import type { Paint } from "../text/paint.ts";
import { printable, printableLine } from "../text/printable.ts";
import { ago, tally } from "./phrases.ts";
import { fixPhrase, GAPS, label } from "./wording.ts";

const LABEL_WIDTH = 12;
const VALUE_LIMIT = 4000;

/** A name and its values, one a line. It is left out if it has none. */
export type Row = [name: string, ...values: (string | null)[]];

export function rowsView(rows: Row[], paint: Paint): string {
  return rows
    .flatMap(([name, ...values]) =>
      values
        .filter((value): value is string => !!value)
        .map((value, nth) => paint("dim", (nth === 0 ? name : "").padEnd(LABEL_WIDTH)) + printable(value, VALUE_LIMIT)),
    )
    .join("\n");
}

export function patchView(patch: string, paint: Paint): string {
  return patch
    .replace(/\n$/, "")
    .split(/\r?\n/)
    .map((raw) => {
      const line = printableLine(raw);
      if (/^(?:diff |--- |\+\+\+ |(?:old|new|deleted) )/.test(line)) return paint("bold", line);
      const style = ({ "+": "green", "-": "red", "@": "cyan" } as const)[line.charAt(0)];
      return style ? paint(style, line) : line;
    })
    .join("\n");
}

function fixRows(scar: Scar, now: number): Row[] {
  return [
    ["Passed", scar.fix_cmd],
    ["After", scar.fix_moved],
    ["Steps", ...scar.fix_steps],
    ["Edits", ...scar.fix_edits],
    ["Note", scar.note],
    ["Earlier", ...scar.earlier.map((fix) => `${fixPhrase(fix)} (${tally(fix)}; ${ago(fix.ms, now)})`)],
  ];
}

function whyNotOffered(record: MemoryRecord): string | null {
  if (isDegraded(record)) return "not until it works again";
  if (record.kind !== "protocol") return null;
  return record.retired
    ? "no: the invocation that failed has passed since"
    : record.proven
      ? null
      : "not until it works without edits or steps";
}

export function recordView(record: MemoryRecord, paint: Paint, now: number): string {
  const rows: Row[] = [
    ["Error", "error_line" in record ? record.error_line : null],
    ["Class", "class" in record ? record.class : null],
    ["Failed", record.failed_cmd],
    ...(record.kind === "scar" ? fixRows(record, now) : []),
    ["Passed", "cmd" in record ? record.cmd : record.kind === "flake" ? "on a plain rerun" : null],
    ["Count", `${tally(record)}; last worked ${ago(record.ms, now)}`],
    ["Offered", whyNotOffered(record)],
    ["Repository", repoName(record.repo)],
  ];
  const { patch = "", patch_gap = null } = record.kind === "scar" ? record : {};
  return [
    `${paint("yellow", `${label(record)} ${printable(record.id, 16)}`)}\n${rowsView(rows, paint)}`,
    patch && patchView(patch, paint),
    patch_gap && paint("dim", `(${GAPS[patch_gap]})`),
  ]
    .filter(Boolean)
    .join("\n\n");
}
