import { type Line, neighbour } from "./lines.ts";
import { isFrame } from "./noise.ts";
import { FAINT, LIKELY, SURE } from "./vocabulary.ts";
import { phrasesIn } from "./words.ts";

export interface Weight {
  weight: number;
  rule: string;
}

const LOCATED =
  /^(?:[\w.+-]+: ?)?(?:[A-Za-z]:)?[^\s:]*[A-Za-z>][^\s:]*(?::\d+(?:[:.]\d+)?(?:-\d+)?[: ]|\(\d+(?:,\d+)?\) ?:)|^\d+:\d+:?\s/;
const LABEL =
  /(?:^|[:\]|)] +|^[^\w\s]+ ?|^\S+ (?:- )?)(?:[a-z]+ )?(?:error|fatal|panic)(?: ?[[(][^\])]*[\])]| \w*\d+(?: \(\w+\))?)?(?: (?:in|at|near|on) [^:]*)? ?:|^(?:error|fatal)\b/i;
const LEVEL =
  /(?:^|[\s[])(?:ERROR|FATAL|CRITICAL|SEVERE|ERR)\b|^E: |\[(?:error|emerg|crit|fatal)\]|level"?[=:] ?"?(?:error|fatal)/;
const EXCEPTION =
  /^(?:Exception in thread ".*" |Unhandled exception\. |Uncaught |error: Uncaught (?:\(in promise\) )?|Caused by: |\[cause\]: |\[|-+> )?(?:[\w$.:\\]+(?:Error|Exception)|Error|Exception|Errno::\w+)(?: ?[[(]\w+[\])])?(?::(?!:)|$)/;
const PROGRAM = /^[a-z/.][\w./+-]*(?:\[\d+\])?: \S/;
const CODE =
  /[;{]$|^(?:if|for|def|fn|func|return|raise|throw|import|from|except|catch|let|const|var|with|class)\b.*[(={:]|^(?:\/\/|\/\*|#include|@\w)|^[\w.]+ = |^"?\w+"?: .*,$/;
const COMMAND = /^[^:]* -\w\S* [^:]* -\w|^> \S/;
const PROGRESS =
  /^\W{0,4}(?:[Cc]hecking|Compiling|Downloading|Downloaded|Installing|Building|Running|Testing|Looking|Performing|Collecting|Fetching|Creating|Generating|Starting|Using|Requirement|Copying|Test Case)\b/;

const WEIGHT_OF_WORDS = { [SURE]: 58, [LIKELY]: 42, [FAINT]: 22 } as Record<number, number>;

/** How likely a line of a tool with no format is to state a cause, from 0 to about 95. */
export function weigh(lines: Line[], index: number): Weight | undefined {
  const { text, tag, indent } = lines[index] as Line;
  const strength = phrasesIn(text).reduce((most, phrase) => Math.max(most, phrase.strength), 0);
  const hasColon = text.includes(":");
  const specific = strength === SURE ? 4 : 0;

  if ((text.includes("Err") || text.includes("Exception")) && EXCEPTION.test(text)) {
    const below = lines[neighbour(lines, index, 1, 2)];
    const thrown = tag === "pytest" || (below !== undefined && isFrame(below.text));
    return { weight: thrown ? 88 : text.startsWith("Error") ? 72 + specific : 80, rule: "exception" };
  }
  if (tag === "pytest")
    return lines[index - 1]?.tag === "pytest" || text.startsWith("File ") ? undefined : { weight: 86, rule: "pytest" };

  const located = hasColon && LOCATED.test(text) && !isClock(text);
  if (strength === 0 && !hasColon && tag !== "error") return undefined;
  if (strength > 0 && LABEL.test(text))
    return located ? { weight: 88, rule: "diagnostic" } : { weight: 70 + specific, rule: "label" };
  if (located) return { weight: strength > FAINT ? 66 + specific : 52, rule: "located" };
  if ((strength > 0 || text.includes("E")) && LEVEL.test(text)) return { weight: 62 + specific, rule: "level" };

  const words = WEIGHT_OF_WORDS[strength] ?? 0;
  if (tag === "error") return { weight: 44 + words / 3, rule: "level" };
  if (strength > 0 && (CODE.test(text) || COMMAND.test(text) || PROGRESS.test(text))) return undefined;
  if (hasColon && indent === 0 && PROGRAM.test(text))
    return { weight: strength ? Math.max(words + 12, 46) : 20, rule: "program" };
  return words ? { weight: tag === "info" ? words - 15 : words, rule: "words" } : undefined;
}

/** Whether the line reports progress or echoes a command. */
export function isRoutine(text: string): boolean {
  return CODE.test(text) || COMMAND.test(text) || PROGRESS.test(text);
}

/** `2026-03-01T10:11:12` looks like a file, a line and a column. */
function isClock(text: string): boolean {
  return /^\W?\d{4}-\d\d-\d\dT/.test(text);
}
