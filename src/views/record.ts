import { adviceOf, type Verdict, verdictsOf } from "../learning/advice.ts";
import { type Edit, type Episode, keyOfPart, partsOfKind } from "../learning/episode.ts";
import { retryText } from "../learning/fix.ts";
import { type MemoryRecord, repoName, type Scar } from "../learning/records.ts";
import { isDegraded } from "../learning/trust.ts";
import type { Paint } from "../support/paint.ts";
import { printable, printableLine } from "../support/printable.ts";
import { ago, counted, tally } from "./phrases.ts";
import { partPhrase, reasonPhrase } from "./reasons.ts";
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

function withReason(verdict: Verdict, episode: Episode, scar: Scar): string {
  return `${partPhrase(verdict.part, episode.failed.dir)} (${reasonPhrase(verdict, episode, scar)})`;
}

function adviceRows(scar: Scar, verdicts: Verdict[][], now: number): Row[] {
  const [advice] = adviceOf(scar);
  const judged = verdicts[scar.episodes.findIndex(({ ms }) => ms === advice?.ms)] ?? [];
  const reasons = advice?.parts.map((part) => {
    const verdict = judged.find((each) => keyOfPart(each.part) === keyOfPart(part));
    return verdict ? withReason(verdict, advice, scar) : `${partPhrase(part, advice.failed.dir)} (you chose it)`;
  });
  return [
    [
      "Advice",
      advicePhrase(scar) || (scar.episodes.length > 0 ? "none yet: nothing tells which change mattered" : null),
    ],
    ["Why", ...(reasons ?? [])],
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
function episodeView(
  episode: Episode,
  verdicts: Verdict[],
  shown: Edit[],
  scar: Scar,
  paint: Paint,
  now: number,
): string {
  const side = (advised: boolean): string[] =>
    verdicts
      .filter((each) => (each.advised && !each.objection) === advised)
      .map((each) => withReason(each, episode, scar));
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
  const verdicts = record.kind === "scar" ? verdictsOf(record) : [];
  const rows: Row[] = [
    ["Error", "error_line" in record ? record.error_line : null],
    ["Class", "class" in record ? record.class : null],
    ["Failed", record.failed_cmd],
    ...(record.kind === "scar" ? adviceRows(record, verdicts, now) : []),
    ["Passed", "cmd" in record ? record.cmd : record.kind === "flake" ? "on a plain rerun" : null],
    ["Count", `${tally(record)}; last worked ${ago(record.ms, now)}`],
    ["Offered", whyNotOffered(record)],
    ["Repository", repoName(record.repo)],
  ];
  const head = `${paint("yellow", `${label(record)} ${printable(record.id, 16)}`)}\n${rowsView(rows, paint)}`;
  if (record.kind !== "scar") return head;
  const advised = partsOfKind(adviceOf(record)[0]?.parts ?? [], "edit");
  const episodes = record.episodes.map((episode, at) =>
    episodeView(episode, verdicts[at] ?? [], advised, record, paint, now),
  );
  return [head, editsView(advised, paint), ...episodes].filter(Boolean).join("\n\n");
}
