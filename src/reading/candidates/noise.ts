import type { Line } from "../clean/lines.ts";
import { holdsAny, type Sign, showsAny, startsWithAny } from "../sign.ts";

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
const EXCERPT_STARTS = ["--> ", "= ", "+ ", "++ ", "$ ", "┃"];
const CARETS: Sign[] = [{ has: "^", line: /^[\^~_ -]+$/ }];
const GUTTERS: Sign[] = [
  { has: "|", line: /^>? ?\d* *\|/ },
  { has: "│", line: /^>? ?\d* *(?:\d+ +)?│/ },
];
const PASSED_STARTS = [
  "ok ",
  "PASS",
  "SKIP",
  "✓ ",
  "✔ ",
  "√ ",
  "(pass)",
  "(skip)",
  "--- PASS",
  "--- SKIP",
  "=== ",
  "Subtest: ",
];
const PASSED_MARKS = [
  " PASSED",
  " SKIPPED",
  " XFAIL",
  "... ok",
  "...ok",
  "... OK",
  "... ignored",
  "... skipped",
  " OK ]",
  "[ RUN ",
  "  PASS",
  "  OK",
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

/** Stack frames, source excerpts, passing tests, echoed commands, advice and warnings are never the cause. */
export function isNoise(lines: Line[], index: number): boolean {
  const { text, tag } = lines[index] as Line;
  if (tag === "minor" || isFrame(text) || isExcerpt(lines, index)) return true;
  if (startsWithAny(text, PASSED_STARTS) || holdsAny(text, PASSED_MARKS)) return true;
  // A warning that a runner reports as a failure was raised as an error.
  if (tag === "failure" && RAISED_WARNING.test(text)) return false;
  const lower = text.toLowerCase();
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
  // Some interpreters quote the command of each frame.
  if (text.startsWith('"') && isFrame(above || (lines[index - 2]?.text ?? ""))) return true;
  return (indent > 0 && above.startsWith('File "')) || showsAny(lines[index + 1]?.text ?? "", CARETS);
}

const CODE_STARTS = ["//", "/*", "#include", "@", "> "];
const CODE: Sign[] = [
  { has: "(", line: /^(?:if|for|def|fn|func|return|raise|throw|except|catch|with|class)\b/ },
  { has: " = ", line: /^(?:let |const |var )?[\w.]+ = / },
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
