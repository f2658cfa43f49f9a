import type { Line } from "../clean/lines.ts";
import { holdsAny, type Sign, showsAny, startsWithAny } from "../sign.ts";
import { isPassedTest, reportsSuccess } from "./success.ts";

const FRAME_STARTS = [
  'File "',
  "❯ ",
  "... ",
  "while executing",
  "invoked from within",
  "in function ",
  "in call from ",
];
const FRAMES: Sign[] = [
  { has: "at ", line: /^at \S.*[\d)\]{]$/ },
  { has: "from ", line: /^from \S+:\d/ },
  { has: "#", line: /^#\d+ +\S/ },
  { has: "0x", line: /^\d+: +0x|^\S+:\d+ \+0x/ },
  { has: ": (", line: /^\d+: \(/ },
  { has: "by 0x", line: /^by 0x/ },
  { has: "::", line: /^\d+: +<?\w+::/ },
  { has: ":in ", line: /^\S+:\d+:in [`'][^']*'$/ },
  { has: ": in ", line: /^\S+: in (?:\S+$|main chunk|function|method|local|upvalue|field)/ },
  { has: ".py:", line: /^\S+:\d+:?(?: \w+)?$/ },
];
const EXCERPT_STARTS = ["--> ", "= ", "+ ", "++ ", "+\t", "$ ", "┃", "==="];
const CARETS: Sign[] = [{ has: "^", line: /^[\^~_ -]+$/ }];
const GUTTERS: Sign[] = [
  { has: "|", line: /^>? ?\d* *\|/ },
  { has: "│", line: /^>? ?\d* *(?:\d+ +)?│/ },
];
/** What a command line's other commands print: a search's hits, a list of commits, source, a document, an echoed heading. */
const LISTINGS: Sign[] = [
  // `a.go:12:func f()` and `12-  x`. A checker puts a column, one space or a plain sentence there.
  {
    has: ":",
    line: /^(?:[^\s:]*[\w)\]]\.[A-Za-z]\w*:)?\d+:(?!\d+(?![\d.])|\d+\.\d|in [`']|\[\d| \S|[A-Z][\w ',.]+$| *(?:[Ee]rror|ERROR|[Ff]atal)\b)./,
  },
  { has: "-", line: /^(?:\S+\.[A-Za-z]\w*-)?\d+-(?:\s|[^\w\s])/ },
  { has: " ", line: /^(?:\* |\[\S+ )?(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,12}\]? / },
  { has: '"', line: /^\w+\.[\w.]+\(.*".*\)$|^echo "/ },
  { has: "**", line: /(?:^|\s)\*\*[\w`][^*]*\S\*\*/ },
  { has: "## ", line: /^#{2,4} \w[^#]*$/ },
  { has: "---", line: /^---.*---$/ },
];
const ADVICE_STARTS = [
  "hint:",
  "help:",
  "note:",
  "tip:",
  "detail:",
  "usage:",
  "see ",
  "try ",
  "use ",
  "(use ",
  "(background on",
  "did you mean",
  "for more",
  "learn more",
  "to see ",
  "to fix",
];

/** Levels below an error, in lower case. */
const MINOR_LEVELS = ["warn", "deprecat", "note", "notice", "info", "debug", "trace "];
const MINOR =
  /^\W*(?:warn|deprecat|notice|(?:info|debug)\b)|(?:[:\]\d] +\W?|level=|"level": ?")(?:warn|warning|note|info|debug|notice|trace)[\]:[(" ]|\wwarning: /;
const RAISED_WARNING = /^[\w.]+Warning: /;
const ERROR_FIRST = /(?:error|exception|fatal)\b[\]: ].*(?:warn|not[ei]|info|debug|trace)/;

export function isFrame(text: string): boolean {
  return startsWithAny(text, FRAME_STARTS) || showsAny(text, FRAMES);
}

/** Stack frames, source excerpts, listings, good news, echoed commands, advice and warnings are never the cause. */
export function isNoise(lines: Line[], index: number): boolean {
  const { text, tag, indent } = lines[index] as Line;
  if (tag === "minor" || isFrame(text) || isExcerpt(lines, index)) return true;
  // A warning that a runner reports as a failure was raised as an error.
  if (tag === "failure" && RAISED_WARNING.test(text)) return false;
  const lower = text.toLowerCase();
  const below = lines[index + 1];
  const headsPassedTests = !!below && below.indent > indent && isPassedTest(below.text);
  if (headsPassedTests || reportsSuccess(text, lower)) return true;
  // No listing opens with a name and a colon, or is a diagnostic. Most causes are, and need not pay for the patterns.
  const gap = text.indexOf(" ");
  const isSigned = text >= "A" && text.indexOf(":") + 1 === gap;
  const isDiagnostic = startsWithAny(text.slice(gap - 1), [": error: ", ": fatal error: "]);
  if (!isSigned && !isDiagnostic && showsAny(text, LISTINGS)) return true;
  return isAdvice(text) || (holdsAny(lower, MINOR_LEVELS) && MINOR.test(lower) && !opensWithError(lower));
}

export function isAdvice(text: string): boolean {
  return startsWithAny(text.toLowerCase(), ADVICE_STARTS);
}

function opensWithError(lower: string): boolean {
  return ERROR_FIRST.test(lower) && lower.search(ERROR_FIRST) < lower.search(MINOR);
}

function isExcerpt(lines: Line[], index: number): boolean {
  const { text, indent } = lines[index] as Line;
  if (startsWithAny(text, EXCERPT_STARTS) || showsAny(text, GUTTERS) || showsAny(text, CARETS)) return true;
  const above = lines[index - 1]?.text ?? "";
  return (indent > 0 && above.startsWith('File "')) || showsAny(lines[index + 1]?.text ?? "", CARETS);
}

const CODE_STARTS = ["//", "/*", "#include", "@", "> ", "var "];
const CODE: Sign[] = [
  { has: "(", line: /^(?:if|for|def|fn|func|return|raise|throw|except|catch|with|class)\b/ },
  { has: "= ", line: /^(?:let |const |var )?[\w.]+(?:, \w+)* :?= / },
  { has: "import ", line: /^(?:from \S+ )?import [^:]*$/ },
  // An echoed command has flags and no colon.
  { has: " -", line: /^[^:]* -\w\S* [^:]* -\w|^[a-z./][\w./+-]* --?[a-z][^:]*$/ },
];
const PROGRESS = [
  "checking",
  "Checking",
  "Compiling",
  "Download",
  "Installing",
  "Building",
  "Running",
  "Testing",
  "Looking",
  "Performing",
  "Collecting",
  "Fetching",
  "Creating",
  "Generating",
  "Starting",
  "Using",
  "Requirement",
  "Copying",
  "Test Case",
  "-- ",
];

/** Whether the line is source code, an echoed command or a report of progress. */
export function isRoutine({ text, indent }: Line): boolean {
  if (text.endsWith("{") || (indent > 0 && text.endsWith(","))) return true;
  if (text.endsWith(";") && (indent > 0 || !text.includes(": "))) return true;
  return startsWithAny(text, CODE_STARTS) || startsWithAny(text, PROGRESS) || showsAny(text, CODE);
}
