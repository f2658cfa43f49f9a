import { allOf } from "../../packs/output.ts";
import { BASIS, type Basis } from "../basis.ts";
import { type Line, neighbour } from "../clean/lines.ts";
import { CROSSES, hasDigit } from "../fingerprint/message.ts";
import { holdsAny, type Sign, showsAny, startsWithAny } from "../sign.ts";
import { isFrame, isRoutine } from "./noise.ts";
import { FAINT, SURE } from "./vocabulary.ts";
import { strengthOf } from "./words.ts";

export interface Weight {
  weight: number;
  basis: Basis;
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
  cross: 48,
  program: 46,
  plausible: 40,
  faint: 22,
};
/** By the strength of a line's strongest phrase: none, faint, likely, sure. */
const BY_WORDS = [0, WEIGHT.faint, 42, 58];
const SURE_BONUS = 4;
const PROGRAM_BONUS = 12;

const EXCEPTION =
  /^(?:Exception in thread ".*" |Unhandled exception\. |(?:error: )?Uncaught (?:\(in promise\) )?|Caused by: |\[cause\]: |\[|-+> )?[\w$.:\\]*(?:Error|Exception|Errno::\w+)(?: ?[[(]\w+[\])])?(?::(?!:)|$)/;
const BARE_EXCEPTION = /^\w*(?:Error|Exception): /;
/** Gates the longer patterns for places. */
const POSITION = /[:(]\d/;
/** `a.c:3:`, `a.c:3:5 `, `a.ts(3,5):`, perhaps after a program's name; or a bare `3:5 `. */
const LOCATED =
  /^(?:[\w.+-]+: ?)?(?:[^\s:[]*[./<][^\s:]*[A-Za-z>]|\w+file)(?::\d[\d:.-]*[: ]|\(\d+(?:, ?\d+)*\)(?: ?:| Error:))|^\d+:\d+:?\s+\W{0,2}[A-Za-z]/;
const LINT = /:\d+:\d+: |^\d+:\d+|\d(?::| error)? \[?[A-Z]{1,5}\d{3,4}\b|[[(][a-z]+(?:[-/][a-z]+)+[\])]$/;
const STYLE_CODE = /\d: [CRW](?:\d{4})?: /;
/** In lower case: `error:`, `fatal error:`, `error[e1]:`, `error 1045 (28000):`, `error in f(x) :`, opening a field. */
const LABELS: Sign[] = [
  { has: "error", line: /^error\b(?![-./]\w)|[:\]|)=] ?error: |\w\w(?:error|exception): / },
  {
    has: "error",
    line: /(?:[:\]|)] *|^\S+ (?:- )?|^\W+)(?:[a-z]+ )?error(?: ?[[(][^\])]*[\])]| \w*\d+| (?:in|at|near|on) [^:]*)? ?:(?!\d)/,
  },
  { has: "exception: ", line: /\wexception: / },
  { has: "fatal", line: /^fatal\b|\bfatal: / },
  { has: "panic", line: /\bpanic: / },
];
const LEVELS: Sign[] = [
  { has: "ERR", line: /(?:^|[\s[])ERR(?:OR)?\b/ },
  { has: "AL", line: /\bFATAL\b|(?:^|[\s[])CRITICAL(?:[:\]]| +(?![A-Z]{2}))/ },
  { has: "SEVERE", line: /\bSEVERE\b/ },
  { has: "]", line: /\[(?:error|emerg|crit|fatal)\]/ },
  { has: "level", line: /level"?[=:] ?"?(?:error|fatal)/ },
];
const TRACE_HEADINGS = ["stack traceback:", "Stack trace:", "Stacktrace:", "stack backtrace:"];
/** Some compilers draw the place below the message. */
const PLACE_BELOW = ["--> ", "┌─ ", "╭─", ",-["];
/** In an error that is printed as an object. */
const MESSAGE_FIELD = /^"?[Mm]essage"?: ?["']/;
const FIRST_FRAMES = ["at ", "while executing"];
/** How a tool turns down its arguments, in any words: `Unknown field: "x"`, `sleep: invalid time interval`. */
const REFUSAL =
  /^(?:[a-z][\w.-]*: (?:invalid|illegal)|(?:[a-z][\w.-]*: )?(?:[Uu]nknown|[Uu]nrecogni[sz]ed|flag provided)) .*[-:'"`]/;
const COMPLAINERS = allOf("complainers");
const PROGRAM = /^[a-z/.][\w./+[\]-]*: /;

/** How likely a line of a tool with no format is to state a cause. */
export function weigh(lines: Line[], index: number): Weight | undefined {
  const line = lines[index] as Line;
  const { text, tag } = line;
  if (holdsAny(text, ["Err", "Exception"]) && (BARE_EXCEPTION.test(text) || EXCEPTION.test(text))) {
    const below = lines[neighbour(lines, index, 1, 2)];
    if (tag === "failure" || (below && isFrame(below.text))) return { weight: WEIGHT.thrown, basis: BASIS.exception };
    if (!text.startsWith("Error")) return { weight: WEIGHT.recognised, basis: BASIS.exception };
  }
  if (tag === "failure") {
    const opensBlock = lines[index - 1]?.tag !== "failure" && !text.startsWith("File ");
    return opensBlock ? { weight: WEIGHT.thrown, basis: BASIS.tagged } : undefined;
  }
  if (text.startsWith("Caused by")) return { weight: WEIGHT.label, basis: BASIS.label };
  if (line.indent > 0 && isFrame(text)) return undefined;
  const byWords = weighWords(line);
  const isMarked = byWords?.basis.titled || text.startsWith("x ");
  if (isMarked && startsWithAny(lines[index + 1]?.text ?? "", PLACE_BELOW))
    return { weight: WEIGHT.diagnostic, basis: BASIS.diagnostic };
  return (byWords?.weight ?? 0) < WEIGHT.level && opensTrace(lines, index)
    ? { weight: WEIGHT.level, basis: { name: "above a trace" } }
    : byWords;
}

/** Whatever its words, the line that a stack trace hangs from is the trace's message. */
function opensTrace(lines: Line[], index: number): boolean {
  const line = lines[index] as Line;
  const below = lines[neighbour(lines, index, 1, 2)];
  if (
    !below ||
    line.tag !== "" ||
    line.indent > 0 ||
    !line.text.includes(" ") ||
    line.text.endsWith(":") ||
    line.text.startsWith("- ")
  )
    return false;
  const isTrace = TRACE_HEADINGS.includes(below.text) || (below.indent > 0 && startsWithAny(below.text, FIRST_FRAMES));
  // Of a message of several lines, the last may only explain.
  const explains = (): boolean => strengthOf(line.text) <= FAINT && strengthOf(lines[index - 1]?.text ?? "") > FAINT;
  return isTrace && !isRoutine(line) && !explains();
}

function weighWords(line: Line): Weight | undefined {
  const { text, tag, indent } = line;
  const strength = strengthOf(text);
  const bonus = strength === SURE ? SURE_BONUS : 0;
  const labelled = text.startsWith("E: ") || showsAny(text.toLowerCase(), LABELS);
  if (
    text.includes(":") &&
    hasDigit(text) &&
    POSITION.test(text) &&
    LOCATED.test(text[1] === ":" && text[2] === "\\" ? text.slice(2) : text)
  ) {
    if (labelled || tag === "error") return { weight: WEIGHT.diagnostic, basis: BASIS.diagnostic };
    if (LINT.test(text)) return { weight: STYLE_CODE.test(text) ? WEIGHT.comparison : WEIGHT.label, basis: BASIS.lint };
    return { weight: strength > FAINT ? WEIGHT.located + bonus : WEIGHT.place, basis: { name: "located" } };
  }
  if (labelled && !(indent > 0 && isRoutine(line))) return { weight: WEIGHT.label + bonus, basis: BASIS.label };
  if (showsAny(text, LEVELS)) return { weight: WEIGHT.level + bonus, basis: BASIS.level };

  const words = BY_WORDS[strength] ?? 0;
  if (tag === "error") return { weight: WEIGHT.program + words / 3, basis: BASIS.level };
  if (startsWithAny(text, CROSSES)) return { weight: Math.max(words, WEIGHT.cross), basis: BASIS.cross };
  if (strength > 0 && text.includes("essage") && MESSAGE_FIELD.test(text))
    return { weight: Math.max(words, WEIGHT.program), basis: { name: "message field" } };
  if (strength === 0 || isRoutine(line)) return undefined;
  const signed = indent === 0 && text.includes(": ") && PROGRAM.test(text);
  const refuses =
    indent === 0 && holdsAny(text, ["nknown", "nrecogni", "invalid", "illegal", "flag "]) && REFUSAL.test(text);
  if (signed || refuses) {
    const isSure = refuses || COMPLAINERS.includes(text.slice(0, text.indexOf(":")));
    const weight = Math.max(words + PROGRAM_BONUS, isSure ? WEIGHT.level : WEIGHT.program);
    return { weight, basis: refuses ? BASIS.refusal : { name: "program" } };
  }
  return { weight: words, basis: { name: "words" } };
}
