import { adviceOf, advisedParts } from "../learning/advice/advice.ts";
import { recordOf } from "../learning/advice/track-record.ts";
import { isDegraded } from "../learning/advice/trust.ts";
import { type Episode, retryText } from "../learning/fix/fix.ts";
import { type Edit, partsOfKind } from "../learning/fix/part.ts";
import { type MemoryRecord, repoName, type Scar } from "../learning/records.ts";
import type { Paint } from "../support/paint.ts";
import { printable, printableLine } from "../support/printable.ts";
import { ago, counted, tally } from "./phrases.ts";
import { type Verdict, verdictsOn } from "./reasons.ts";
import { advicePhrase, fixPhrase, GAPS, label } from "./wording.ts";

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

function withReason({ words, reason }: Verdict): string {
  return `${words} (${reason})`;
}

/** "worked 4 times of 5; the error also went once without it". */
function recordPhrase(record: MemoryRecord, now: number): string {
  const { successes, misses, ms } = record;
  const times = (count: number): string => (count === 1 ? "once" : `${count} times`);
  const passedOver =
    record.kind === "scar"
      ? Math.min(...advisedParts(record).map((part) => recordOf(part, record.track).passedOver))
      : 0;
  const without =
    passedOver > 0 && Number.isFinite(passedOver) ? `; the error also went ${times(passedOver)} without it` : "";
  return `worked ${counted(successes, "time")} of ${successes + misses}, last ${ago(ms, now)}${without}`;
}

function adviceRows(scar: Scar, now: number): Row[] {
  const [advice] = adviceOf(scar);
  const none = scar.episodes.length > 0 ? "none yet: nothing tells which change mattered" : null;
  return [
    ["Advice", advicePhrase(scar) || none],
    ["Record", advice || scar.note ? recordPhrase(scar, now) : null],
    ["Why", ...(advice ? verdictsOn(advice, scar).map(withReason) : [])],
    ["Note", scar.note],
    ["Earlier", ...scar.earlier.map((fix) => `${fixPhrase(fix)} (${tally(fix)}; ${ago(fix.ms, now)})`)],
  ];
}

function editsView(edits: Edit[], paint: Paint): string {
  const patch = edits.map((edit) => edit.patch).join("");
  const gaps = edits.flatMap(({ path, gap }) => (gap ? paint("dim", `(${printable(path, 200)}: ${GAPS[gap]})`) : []));
  return [patch && patchView(patch, paint), ...gaps].filter(Boolean).join("\n");
}

/** An episode in full. Edits that are `shown` above are not printed again. */
function episodeView(episode: Episode, shown: Edit[], scar: Scar, paint: Paint, now: number): string {
  const verdicts = verdictsOn(episode, scar);
  const side = (advised: boolean): string[] => verdicts.filter((each) => each.advised === advised).map(withReason);
  const rows: Row[] = [
    ["Episode", ago(episode.ms, now)],
    ["Failed", episode.failed.cmd],
    [episode.ended === "passed" ? "Passed" : "Gone in", retryText(episode)],
    ["In", ...side(true)],
    ["Out", ...side(false), episode.unlisted ? `and ${counted(episode.unlisted, "more change")}` : null],
  ];
  const edits = partsOfKind(episode.parts, "edit").filter(
    (edit) => !shown.some(({ path, patch }) => path === edit.path && patch === edit.patch),
  );
  return [rowsView(rows, paint), editsView(edits, paint)].filter(Boolean).join("\n");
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
    ...(record.kind === "scar" ? adviceRows(record, now) : []),
    ["Passed", "cmd" in record ? record.cmd : record.kind === "flake" ? "on a plain rerun" : null],
    ["Record", record.kind === "scar" ? null : recordPhrase(record, now)],
    ["Offered", whyNotOffered(record)],
    ["Failed", record.failed_cmd],
    ["Class", "class" in record ? record.class : null],
    ["Repository", repoName(record.repo)],
  ];
  const head = `${paint("yellow", `${label(record)} ${printable(record.id, 16)}`)}\n${rowsView(rows, paint)}`;
  if (record.kind !== "scar") return head;
  const advised = partsOfKind(advisedParts(record), "edit");
  const episodes = record.episodes.map((episode) => episodeView(episode, advised, record, paint, now));
  return [head, editsView(advised, paint), ...episodes].filter(Boolean).join("\n\n");
}
