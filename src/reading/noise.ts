import type { Aside } from "./format.ts";
import type { Line } from "./lines.ts";

const FRAME =
  /^(?:at \S.*[\d)\]{]$|from \S+:\d+|File ".*", line \d|#\d+ +\S|\d+: +(?:0x|<|\w+::)|❯ |\.\.\. \d+ |\S+:\d+:in [`'][^']*'$|\S+:\d+:(?: in \S+| \w+Error)?$|\S+:\d+ \+0x|\S+: in (?:main chunk|function|method|local|upvalue|field))/;
const EXCERPT = /^(?:>? ?\d* *[|│┃]|--> |= \w+: |[\^~_ .-]*\^[\^~ -]*$)/;
const CARETS = /^[\^~_ -]*\^[\^~ -]*$/;
const PASSED =
  /^(?:ok\b|PASS|[✓✔√] |\(pass\)|\(skip\)|--- (?:PASS|SKIP)|=== [A-Z]|\[ +(?:OK|RUN) +\]|Subtest: )|(?:\.\.\. ?| {2})(?:ok|OK|PASS|ignored|skipped.*)$| (?:PASSED|SKIPPED|XFAIL)\b/;
const ECHOED = /^(?:\++|\$) \S/;
const ADVICE =
  /^\W{0,3}(?:hint|help|note|notice|info|debug|usage|tip|see|try|did you mean|for more|learn more|detail)\b/i;
const WARNING =
  /^\W{0,3}(?:php )?(?:warn|deprecat)|[:\]\d] +\W?(?:warn(?:ing)?|note|info|debug|notice|trace)\b[\]:[( ]|\wwarning: |level=(?:warn|info|debug)/i;
const ERROR_FIRST = /\b(?:error|fatal)\b.*\b(?:warn|note|info|debug|notice|trace)|^\w+(?:Error|Exception): /i;
const HUNK = /^(?:@@ .*@@|\d+(?:,\d+)?[acd]\d+(?:,\d+)?$|diff -)/;
const IN_HUNK = /^(?:[-+ <>\\]|index |$)/;

export function isFrame(text: string): boolean {
  return FRAME.test(text);
}

/** Stack frames, source excerpts, passing tests, echoed commands, advice and warnings are never the cause. */
export function isNoise(lines: Line[], index: number): boolean {
  const { text, tag, indent } = lines[index] as Line;
  if (tag === "minor" || FRAME.test(text) || EXCERPT.test(text) || PASSED.test(text)) return true;
  if (ECHOED.test(text) || ADVICE.test(text) || (WARNING.test(text) && !ERROR_FIRST.test(text))) return true;
  if (indent > 0 && lines[index - 1]?.text.startsWith('File "')) return true;
  const below = lines[index + 1]?.text;
  return !!below?.includes("^") && CARETS.test(below);
}

/** For each line, whether it lies in a diff or in a stretch that a format sets aside. */
export function asideLines(lines: Line[], asides: Aside[]): boolean[] {
  const marks: boolean[] = [];
  let inside: ((line: Line) => boolean) | undefined;
  for (const line of lines) {
    if (!inside?.(line)) inside = asideOpenedBy(line, asides);
    marks.push(inside !== undefined);
  }
  return marks;
}

function asideOpenedBy({ text, indent }: Line, asides: Aside[]): ((line: Line) => boolean) | undefined {
  const aside = asides.find(({ has, line }) => text.includes(has) && line.test(text));
  if (aside) return (line) => (aside.until ? !aside.until.test(line.text) : !line.text || line.indent > indent);
  const mayOpenHunk = indent === 0 && text !== "" && "@d123456789".includes(text.charAt(0));
  return mayOpenHunk && HUNK.test(text)
    ? (line) => IN_HUNK.test(line.shown) && !line.text.startsWith("--- FAIL")
    : undefined;
}
