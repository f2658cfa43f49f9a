import type { Summary } from "../../packs/format.ts";
import { allOf } from "../../packs/output.ts";
import { type Line, linesOf, neighbour } from "../clean/lines.ts";

type Verdict = Exclude<Summary["says"], "counts">;

const SUMMARIES = allOf("summaries");
const LINES_READ = 2000;
/** A summary closes the run when no more than this follows it. A table of coverage can be long. */
const LINES_AFTER = 200;
const TROUBLE_AFTER =
  /^(?:\w*error|fatal|panic|fail|traceback)\b(?! 0$)|threshold.* not met|^running \d+ test|test session starts|^=== run|^> \S+@/i;

// A count stands before its word ("3 passed") or after it ("pass 3").
const FAILED = /(\d+) (?:fail|error)|(?:Failures|Errors): (\d+)/g;
const PASSED = /(\d+) (?:pass|xpass|xfail)|pass (\d+)/g;
const TOTAL = /(\d+) (?:example|run|test|doctest)|Tests run: (\d+)/g;
const SKIPPED = /(\d+) (?:pending|skip|excluded)|Skipped: (\d+)/g;
const ONLY_UNRUN = /\d+ (?:pass|skip|deselect|todo|warning|total|example|run|test)|pass \d|Tests run/;

/** What a test or build runner's own closing summary says of the run; undefined unless it is sure. */
export function summaryOutcome(output: string): "pass" | "fail" | undefined {
  const { verdicts, after } = verdictsIn(output);
  if (verdicts.has("fail")) return "fail";
  const passed = verdicts.has("pass") || (verdicts.has("built") && !verdicts.has("none"));
  return passed && after.length <= LINES_AFTER && !after.some(({ text }) => TROUBLE_AFTER.test(text))
    ? "pass"
    : undefined;
}

/** Whether the runner says that it ran no test at all: a filter matched nothing, or all were skipped. */
export function ranNoTests(output: string): boolean {
  const { verdicts } = verdictsIn(output);
  return verdicts.has("none") && !verdicts.has("pass") && !verdicts.has("fail");
}

/** What the summaries say (a run may print one for each package), and the lines after the last. */
function verdictsIn(output: string): { verdicts: Set<Verdict>; after: Line[] } {
  const lines = linesOf(output, undefined, (texts) => [...texts.keys()].slice(-LINES_READ));
  const verdicts = new Set<Verdict>();
  let last = 0;
  for (let index = 0; index < lines.length; index++) {
    const verdict = lines[index]?.text && verdictAt(lines, index);
    if (!verdict) continue;
    verdicts.add(verdict);
    last = index;
  }
  return { verdicts, after: lines.slice(last + 1) };
}

function verdictAt(lines: Line[], index: number): Verdict | undefined {
  const { text } = lines[index] as Line;
  for (const { has, line, says, last, total } of SUMMARIES) {
    if (!text.includes(has) || !line.test(text) || (last && neighbour(lines, index, 1) >= 0)) continue;
    if (total) {
      const count = total.exec(lines[neighbour(lines, index, -1)]?.text ?? "")?.[1];
      if (count === undefined) continue;
      return Number(count) > Number(line.exec(text)?.[1] ?? 0) ? "pass" : "none";
    }
    return says === "counts" ? verdictOfCounts(text) : says;
  }
  return undefined;
}

function verdictOfCounts(text: string): Verdict | undefined {
  if (sum(text, FAILED) > 0) return "fail";
  if (sum(text, PASSED) > 0 || sum(text, TOTAL) > sum(text, SKIPPED)) return "pass";
  return ONLY_UNRUN.test(text) ? "none" : undefined;
}

function sum(text: string, counts: RegExp): number {
  let total = 0;
  counts.lastIndex = 0;
  for (let count = counts.exec(text); count; count = counts.exec(text)) total += Number(count[1] ?? count[2]);
  return total;
}
