/** A piece at the start of a line that says when, where or how loudly, and not what. */
interface Lead {
  /** Text that the line must hold, in lower case. */
  has: string;
  lead: RegExp;
  /** What stays of it. */
  keep?: string;
}

const LEADS: Lead[] = [
  {
    has: "",
    lead: /^(?:[^\w\s"'`([<$./~\\@\u00d8-\u1fff\u3040-\ud7af-]+ +|(?:PHP|Uncaught|Caused by:|\[cause\]:|-+>|Unhandled exception\.|\(in promise\)|Exception in thread ".*?") +)/,
  },
  {
    has: "0",
    lead: /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d+ |[EF]\d{4} )\d\d:\d\d:\d\d[\d.,]*(?:Z| ?[+-]\d\d:?\d\d| UTC)?\]?[ :|-]*/,
  },
  { has: ":", lead: /^\[?\d\d:\d\d:\d\d[\d.,]*\]?[ :|-]*/ },
  { has: "]", lead: /^\[(?:\d+|main|[\w.-]+[-: ]\d+(?<!Errno \d+)|error|ERROR|FATAL)\]:? +/ },
  // `a.c:3:5: `, `a.ts(3,5): `, `a.ts:3:5 - `, `A.java:[3,5] `, `a.c:(.text+0xa): `, perhaps after the program's name
  {
    has: ":",
    lead: /^(?:[\w.+/-]+: ?)??(?:[A-Za-z]:|file:|<internal:)?[^\s:]*[A-Za-z>][^\s:]*?(?::\d+(?:[:.]\d+)?(?:-\d+)?(?::in [`'][^']*')?(?::(?!\d)| -)|:\d+:\d+|\(\d+(?:,\d+)?\) ?:|:\[\d+,\d+\]|:\(\.[^)]*\):)\s*/,
  },
  {
    has: ":",
    lead: /^\d+:\d+:?\s+|^\S+: (?:line )?\d+: +|^(?:\S*\/)?(?:(?:ba|da|z|k|a)?sh|borg|ld(?:\.\w+)?|g?make(?:\[\d+\])?): +/,
  },
  {
    has: "error",
    lead: /^(?:[\w+/.-]+: )?(?:(?:fatal|parse|runtime) )?error(?: \(at [^)]*\)| (?:near|at|on) line \d+)?(?: ?: *(?:in prepare, |stepping, )?|\]? +(?=[A-Z]+\d+:)| {2,})/i,
  },
  { has: "error", lead: /^error ?\[(\w+)\]: /i, keep: "$1: " },
  { has: "", lead: /^(?:(?:ERROR|FATAL|CRITICAL)(?::[\w.]+:|:? +(?:- )?)|(?:fatal|panic|E): +)/ },
];
const MOST_LEADS = 8;

/** The line without the time, place and severity that precede what it says. */
export function messageOf(line: string): string {
  const lower = line.toLowerCase();
  const leads = LEADS.filter(({ has }) => lower.includes(has));
  let text = line;
  for (let round = 0; round < MOST_LEADS; round++) {
    const before = text;
    for (const { lead, keep } of leads) text = text.replace(lead, keep ?? "");
    if (text === before) break;
  }
  return text;
}
