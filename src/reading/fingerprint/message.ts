import { allOf } from "../../packs/output.ts";
import { type Rewrite, rewritten } from "../sign.ts";

/** Before a colon, in any case. */
const SEVERITIES = ",error,fatal,fatal error,runtime error,parse error,panic,e,abort,cause,caused by,[cause],";
export const CROSSES = ["❌ ", "✖ ", "✗ ", "✘ ", "× ", "⨯ ", "💥 ", "🚨 "];
const MARKS = [...CROSSES, "x ", "---> ", "*** ", "** ", "! ", "[!] ", "> ", "- ", "└─ ", "ERROR! "];
const PREAMBLES = ["Uncaught ", "(in promise) ", "Unhandled exception. ", "in prepare, ", "stepping, "];
const PLAIN_LEADS = [...MARKS, ...PREAMBLES];

/** Leads that hold digits: times, process ids and places. */
const NUMBERED_LEADS: Rewrite[] = [
  // A log's fields between the time and the level: host, process, thread, logger
  { has: "ERROR", from: /^\[?\d[\d:/-]{4}.{0,80}?[ [](?=ERROR)/ },
  { has: "AL", from: /^\[?\d[\d:/-]{4}.{0,80}?[ [](?=FATAL|CRITICAL)/ },
  { has: " --- [", from: /^\d+ --- \[.*?\] / },
  { has: "20", from: /^\[?20\d\d[-/]\d\d[-/]\d\d[T ][\d:.,]+(?:Z| ?[+-]\d\d:?\d\d| UTC)?\]?[ :|-]*/ },
  { has: ":", from: /^\[?(?:[A-Z]\w\w +\d+ |[EF]\d{4} )?\d\d:\d\d:\d\d[\d.,]*\]?[ :|-]*|^\d+:\d+:?\s+/ },
  { has: "]", from: /^\[(?!Errno)[\w.: -]*\d\]:? +/ },
  { has: "==", from: /^==\d+== ?/ },
  { has: ":in ", from: /^\S+:\d+:in [`'][^']*': / },
  // `a.c:3:5: `, `a.ts:3:5 - `, perhaps after the program's name
  { has: ":", from: /^(?:[\w.+/-]+: )?\S*[A-Za-z>]\d?:\d[\d:.-]*(?:: *| - |:\d+ )(?!\d)/ },
  { has: "):", from: /^\S+(?: ?\((?:line )?[\d,]+\)|:\(\.\S+\)): / },
  { has: ") Error: ", from: /^\S+\([\d, ]+\) (?=Error: )/ },
  { has: '" line ', from: /^"[^"]+" line \d+: / },
  { has: ":[", from: /^\S+:\[[\d,]+\] / },
  { has: " error ", from: /^\S+:\d+ error / },
  { has: ": ", from: /^\S+: (?:eval: )?(?:line )?\d+: / },
];

const WORDED_LEADS: Rewrite[] = [
  // A spinner's or a progress line's words, which no line break ended
  { has: "...", from: /^[^:]*\.\.\. ?(?=\w*[Ee]rror\b|ERROR|fatal)/ },
  { has: " msg=", from: /^(?:\w+=(?:"[^"]*"|\S*) )+msg=("(?:[^"\\]|\\.)*")(.*?\b(?:err|error)=.*|).*/, to: "$1$2" },
  ...allOf("leads"),
  { has: "borg: ", from: /^borg: / },
  { has: ": error: ", from: /^[\w+/.-]+: error: / },
  { has: ": fatal", from: /^[\w+/.-]+: fatal(?: error)?: / },
  // `error TS1: `, `error  no-undef`, `jq: error (at a.json:1): `, `Parse error near line 4: `, `Error in f(x) : `
  {
    has: "rror ",
    from: /^(?:\w+: |Parse |Runtime )?[Ee]rror(?: +(?=[A-Z]+\d+:)| {2,}| (?:\(at \S+\)|(?:near|at|on) line \d+):| in .* : )/,
  },
  { has: "ERROR", from: /^\[?ERROR(?! \d+ \()(?::[\w.]+:|\]?:? (?:- )?)/ },
  { has: "AL", from: /^\[?(?:FATAL|CRITICAL)(?::[\w.]+:|\]?:? (?:- )?)/ },
  { has: "[error]", from: /^\[error\]:? / },
];
/** Braille patterns. */
const SPINNERS = { first: "\u2800", after: "\u2900" };
const DIGIT = /\d/;
const MOST_LEADS = 8;

export function hasDigit(text: string): boolean {
  return DIGIT.test(text);
}

/** The line without the time, place and severity that precede what it says. */
export function messageOf(line: string): string {
  let text = line;
  for (let round = 0; round < MOST_LEADS; round++) {
    const before = text;
    text = withoutOneLead(text).trimStart();
    if (text === before) break;
  }
  return text;
}

function withoutOneLead(text: string): string {
  if (text >= SPINNERS.first && text < SPINNERS.after) return text.slice(1);
  const lead = PLAIN_LEADS.find((each) => text.startsWith(each));
  if (lead) return text.slice(lead.length);
  const head = text.slice(0, text.indexOf(":") + 1);
  if (text[head.length] === " " && SEVERITIES.includes(`,${head.slice(0, -1).toLowerCase()},`))
    return text.slice(head.length);
  // Nothing stands before an exception's name that is the first word.
  if (head.endsWith("Error:") && !head.includes(" ")) return text;
  const worded = rewritten(text, WORDED_LEADS);
  return worded === text && hasDigit(text) ? rewritten(text, NUMBERED_LEADS) : worded;
}
