import { MASK, matchAt, type Span, spanOf } from "./spans.ts";

/** A name where it stands in a text. */
export interface Mention {
  text: string;
  name: string;
  /** The end of the text before the name, and of that the part on the name's line. */
  before: string;
  line: string;
  /** Where the name ends. */
  end: number;
}

export interface Value extends Span {
  text: string;
  /** Empty for a bare word. */
  quote: string;
  /** Only the start of a long word was read. */
  partial?: boolean;
}

/** With a prefix as in `b"…"`. A shell spells a quote inside quotes `'\''`. */
const OPENING_QUOTE = /(?:[bru]{1,2}|f|@)?("""|'''|'\\''|\\"|["'`])/y;
const LONGEST_STRING = 8000;
/** What follows the quote in `input("Password: ")`, which ends a string. */
const AFTER_A_STRING = /^[\s+,;.)%]/;
/** A comma is part of a word, unless it ends the word or another setting follows. */
const WORD_END = /(?<!\\)[\s"';&]|\\["']|,(?![^\s"'])|,[\w.-]{1,40}=|$/;
/** Enough of a word to judge it by. To read each to its end would take quadratic time. */
const WORD_START = 100;
const TEMPLATE = /^(?:\$[{(]|\{\{|[#%]\{|%\(|\{[\w.]*\}$|<[\w -]+>$|%s$|%\w+%$|\$\d$)/;
/** A package's version, as in `"jsonwebtoken": "^9.0.2"`, or a choice, as in `credentials: "include"`. */
const VERSION = /^(?:[~^]|[<>=]=? ?)\d[\w. <>=|^~*-]{0,40}$|^\d{1,4}\.\d{1,4}\.[\dx]{1,4}(?:-[a-z]+\.?\d*)?$/;
const CHOICES = "true false include omit same-origin read write latest workspace:*".split(" ");
const VARIABLE = /^\$(?:[A-Z_][A-Z\d_]*|[a-z_]+\d?|[A-Za-z_]+)(?!\w)/;

function valueIn(text: string, span: Span, quote = ""): Value {
  return { ...span, text: text.slice(span.start, span.end), quote };
}

/** What a sticky pattern matches here, after its first group. */
export function matchedAt(pattern: RegExp, text: string, at: number): Value | undefined {
  const match = matchAt(pattern, text, at);
  return match ? valueIn(text, spanOf(match)) : undefined;
}

function isInside(quote: string, line: string): boolean {
  return line.split(quote).length % 2 === 0;
}

/** The contents of the string that opens here. */
export function stringAt({ text, line, end }: Mention, at: number): Value | undefined {
  const [opening, quote] = matchAt(OPENING_QUOTE, text, at) ?? [];
  if (!opening || !quote) return undefined;
  const start = at + opening.length;
  const rest = text.slice(start, start + LONGEST_STRING);
  let length = rest.indexOf(quote);
  while (quote.length === 1 && rest[length - 1] === "\\" && rest[length - 2] !== "\\") {
    const next = rest.indexOf(quote, length + 1);
    if (next < 0) break;
    length = next;
  }
  if (length < 0) return undefined;
  const value = valueIn(text, { start, end: start + length }, quote);
  if (quote.length !== 3 && value.text.includes("\n")) return undefined;
  return AFTER_A_STRING.test(value.text) && isInside(quote, line + text.slice(end, at)) ? undefined : value;
}

/** A bare word, less the brackets that close around it. */
export function wordAt({ text }: Mention, start: number, limit = WORD_START): Value {
  const length = text.slice(start, start + limit).search(WORD_END);
  let end = start + length;
  while (end > start && ")]},:`".includes(text.charAt(end - 1))) end--;
  return { ...valueIn(text, { start, end }), partial: length === limit };
}

/** Whether a value is empty, or only stands for one that is kept elsewhere. */
export function isStandIn({ text, quote }: Value, { line, name }: Mention): boolean {
  if (text.trim() === "" || text === MASK || CHOICES.includes(text)) return true;
  if (TEMPLATE.test(text) || VERSION.test(text)) return true;
  const singleQuoted = quote.startsWith("'") || (name.startsWith("-") && line.endsWith("'"));
  return VARIABLE.test(text) && (!singleQuoted || isInside('"', line));
}

export function looksRandom(text: string): boolean {
  return text.length >= 6 && /\d/.test(text);
}
