import { mentionsCredentials, type Suspicion, suspectsIn } from "./meaning.ts";
import { isOrdinary, looksGenerated } from "./ordinary.ts";
import { pipelinesIn, type Word } from "./pipelines.ts";
import { MASK, movedBy, type Span } from "./spans.ts";

const VARIABLE = /\$(?:[A-Z_][A-Z\d_]*\b|[a-z_]+\d?\b|\{[^}]{0,200}\}|\([^)]{0,200}\)|\d)/g;
const LONG_FLAG = /^--[\w.-]*$/;
/** What leads up to a value in its word: `--from-literal=url=`, `ada:`, `-p`. */
const LEAD = /^(?:(?:--?)?[A-Za-z_][\w.-]{0,80}=(?!=|$)|[a-z_][\w.@-]{0,80}:(?![:/])){1,3}|^-[A-Za-z]|^[A-Z_\d]+=$/;
const PATH_OR_PORT = /^[~.]*\/[a-z.]|^\d{1,5}(?::\d+)?$/;
/** A sentence, a header, JSON, a command for `sh -c` or `ssh`, or what is left beside a mask. */
const HAS_PARTS = /\s|":|\*\*\*/;
const PART = /[^\s"'`,;{}[\]()|\\<>]+/g;
/** Without a word about credentials, a secret needs one of these flags, a digit or many letters. */
const MAY_HOLD_ONE = /\s-(?:[pP]|k?S)|-stdin|(?=\S{0,40}\d)\S{8}|[A-Za-z]{12}/;
const DEEPEST_QUOTING = 3;
/** A program and its words in a script, a Makefile, a Dockerfile, a workflow or a trace. */
const COMMAND_LINE = /^([ \t+$@-]{0,40}(?:RUN |run: )?)[a-z.][\w./-]{0,80} [^\n]{1,2000}$/gm;
const CODE = /\w\(| = /;

interface Reading {
  /** How many quotes the text stands in. */
  depth: number;
  /** It is known to be a command, and not prose or code that looks like one. */
  sure: boolean;
}

function inside({ start }: Span, text: string, at: number, quote = ""): Word {
  return { text, quote, start: start + at, end: start + at + text.length };
}

/** A word less its flag or name, and less the quotes that follow those. */
function valueIn(word: Word): Word {
  const lead = LEAD.exec(word.text)?.[0] ?? "";
  const rest = word.text.slice(lead.length);
  const quote = /^(["']).*\1$/s.exec(rest)?.[1];
  return quote ? inside(word, rest.slice(1, -1), lead.length + 1, quote) : inside(word, rest, lead.length, word.quote);
}

function secretsOfWord(word: Word, suspicion: Suspicion, { depth, sure }: Reading): Span[] {
  if (LONG_FLAG.test(word.text)) return [];
  const value = valueIn(word);
  const literal = value.quote === "'" ? value.text : value.text.replace(VARIABLE, "");
  if (!/[\w\u00c0-\uffff]/.test(literal)) return [];
  if (suspicion === "any" && !PATH_OR_PORT.test(literal)) return [value];

  const isSecret = (text: string): boolean =>
    !text.includes(MASK) && (sure && suspicion !== "generated" ? !isOrdinary(text) : looksGenerated(text));
  if (!HAS_PARTS.test(literal)) return isSecret(literal) ? [value] : [];
  const nested = depth < DEEPEST_QUOTING && value.quote ? secretsAt(value.text, { depth: depth + 1, sure }) : [];
  // Several lines are a script, and what is said in one has no bearing on the others.
  const parts = literal.includes("\n") ? [] : Array.from(value.text.matchAll(PART));
  return parts
    .map(({ 0: text, index }) => valueIn(inside(value, text, index)))
    .filter(({ text }) => isSecret(text.replace(VARIABLE, "")))
    .map(({ start, end }): Span => ({ start, end }))
    .concat(movedBy(value.start, nested));
}

function secretsAt(line: string, reading: Reading): Span[] {
  return pipelinesIn(line)
    .flatMap(suspectsIn)
    .flatMap(([word, suspicion]) => secretsOfWord(word, suspicion, reading));
}

/**
 * The secrets in a command line, by what it means. Where a command speaks of credentials, every value is one unless it
 * is plainly ordinary. In any other command, only a value that looks generated is.
 */
export function commandSecrets(line: string): Span[] {
  // Most commands are spared the millisecond that it takes to compile the other patterns.
  return MAY_HOLD_ONE.test(line) || mentionsCredentials(line) ? secretsAt(line, { depth: 0, sure: true }) : [];
}

/** The secrets in those lines of a file or a log that read as commands about credentials. */
export function quotedCommandSecrets(text: string): Span[] {
  return Array.from(text.matchAll(COMMAND_LINE))
    .filter(([line]) => mentionsCredentials(line) && !CODE.test(line))
    .flatMap(({ 0: line, 1: lead = "", index }) =>
      movedBy(index + lead.length, secretsAt(line.slice(lead.length), { depth: 0, sure: false })),
    );
}
