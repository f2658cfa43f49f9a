import { type Line, neighbour } from "./lines.ts";
import { isFrame } from "./noise.ts";
import { FAINT, SURE } from "./vocabulary.ts";
import { phrasesIn } from "./words.ts";

export interface Weight {
  weight: number;
  rule: string;
}

/** The scale on which lines compete. A format's rule gives 90 unless it says otherwise. */
export const WEIGHT = {
  own: 200,
  diagnostic: 88,
  thrown: 88,
  recognised: 80,
  assertion: 78,
  label: 70,
  located: 66,
  level: 62,
  comparison: 60,
  place: 52,
  program: 46,
  plausible: 40,
};
/** By the strength of a line's strongest phrase: none, faint, likely, sure. */
const BY_WORDS = [0, 22, 42, 58];
const SURE_BONUS = 4;
const PROGRAM_BONUS = 12;
const INFO_PENALTY = 15;

/** `a.c:3:`, `a.c:3:5 `, `a.ts(3,5):`, perhaps after a program's name; or a bare `3:5 `. */
const LOCATED =
  /^(?:[\w.+-]+: ?)?(?:[A-Za-z]:)?(?!\d{4}-)[^\s:[]*[A-Za-z>][^\s:]*(?::\d+(?:[:.]\d+)?(?:-\d+)?[: ]|\(\d+(?:,\d+)?\) ?:)|^\d+:\d+:?\s/;
const LINT_CODE = /:\d+:\d+: |^\d+:\d+|\d:? \[?[A-Z]{1,5}\d{3,4}\b|[[(][a-z]+(?:[-/][a-z]+)+[\])]$/;
const STYLE_CODE = /\d: (?:[CRW]\d{4}|[CRW]): /;
/** `error:`, `fatal error:`, `error[E1]:`, `ERROR 1045 (28000):`, `Error in f(x) :`, at the start of a field. */
const LABEL =
  /(?:^|[:\]|)] *|^[^\w\s]+ ?|^\S+ (?:- )?)(?:[a-z]+ )?(?:error|fatal|panic)(?: ?[[(][^\])]*[\])]| \w*\d+(?: \(\w+\))?)?(?: (?:in|at|near|on) [^:]*)? ?:|^(?:error|fatal)\b/i;
const LEVEL =
  /(?:^|[\s[])(?:ERROR|FATAL|CRITICAL|SEVERE|ERR)\b|^E: |\[(?:error|emerg|crit|fatal)\]|level"?[=:] ?"?(?:error|fatal)/;
const EXCEPTION =
  /^(?:Exception in thread ".*" |Unhandled exception\. |Uncaught |error: Uncaught (?:\(in promise\) )?|Caused by: |\[cause\]: |\[|-+> )?(?:[\w$.:\\]*(?:Error|Exception)|Errno::\w+)(?: ?[[(]\w+[\])])?(?::(?!:)|$)/;
const PROGRAM = /^(?![0-9a-f]{12})[a-z/.][\w./+-]*(?:\[\d+\])?: +\S/;
const CODE =
  /[;{]$|^(?:if|for|def|fn|func|return|raise|throw|import|from|except|catch|let|const|var|with|class)\b.*[(={:]|^(?:\/\/|\/\*|#include|@\w)|^[\w.]+ = |^"?\w+"?: .*,$/;
const COMMAND = /^[^:]* -\w\S* [^:]* -\w|^> \S|^[a-z./][\w./+-]* --?[a-z][^:]*$/;
const PROGRESS =
  /^\W{0,4}(?:[Cc]hecking|Compiling|Download|Installing|Building|Running|Testing|Looking|Performing|Collecting|Fetching|Creating|Generating|Starting|Using|Requirement|Copying|Test Case)/;

/** How likely a line of a tool with no format is to state a cause. */
export function weigh(lines: Line[], index: number): Weight | undefined {
  const { text, tag, indent } = lines[index] as Line;
  const strength = phrasesIn(text).reduce((most, phrase) => Math.max(most, phrase.strength), 0);
  const bonus = strength === SURE ? SURE_BONUS : 0;

  if ((text.includes("Err") || text.includes("Exception")) && EXCEPTION.test(text)) {
    const below = lines[neighbour(lines, index, 1, 2)];
    if (tag === "pytest" || (below && isFrame(below.text))) return { weight: WEIGHT.thrown, rule: "exception" };
    return text.startsWith("Error")
      ? { weight: WEIGHT.label + bonus, rule: "label" }
      : { weight: WEIGHT.recognised, rule: "exception" };
  }
  if (tag === "pytest") {
    const opensBlock = lines[index - 1]?.tag !== "pytest" && !text.startsWith("File ");
    return opensBlock ? { weight: WEIGHT.thrown, rule: "pytest" } : undefined;
  }
  if (text.startsWith("Caused by")) return { weight: WEIGHT.label, rule: "label" };

  const hasColon = text.includes(":");
  if (strength === 0 && !hasColon && tag !== "error") return undefined;
  const labelled = strength > FAINT && LABEL.test(text);
  if (hasColon && LOCATED.test(text)) {
    if (labelled || tag === "error") return { weight: WEIGHT.diagnostic, rule: "diagnostic" };
    if (LINT_CODE.test(text))
      return { weight: STYLE_CODE.test(text) ? WEIGHT.comparison : WEIGHT.located + SURE_BONUS, rule: "lint" };
    return { weight: strength > FAINT ? WEIGHT.located + bonus : WEIGHT.place, rule: "located" };
  }
  if (labelled) return { weight: WEIGHT.label + bonus, rule: "label" };
  if ((strength > 0 || text.includes("E")) && LEVEL.test(text)) return { weight: WEIGHT.level + bonus, rule: "level" };

  const words = BY_WORDS[strength] ?? 0;
  if (tag === "error") return { weight: WEIGHT.program + words / 3, rule: "level" };
  if (strength === 0 || isRoutine(text)) return undefined;
  if (hasColon && indent === 0 && PROGRAM.test(text))
    return { weight: Math.max(words + PROGRAM_BONUS, WEIGHT.program), rule: "program" };
  return { weight: tag === "info" ? words - INFO_PENALTY : words, rule: "words" };
}

/** Whether the line is source code, an echoed command or a report of progress. */
export function isRoutine(text: string): boolean {
  return CODE.test(text) || COMMAND.test(text) || PROGRESS.test(text);
}
