import { matchAt, type Span } from "./spans.ts";

/** A word of a command line, without the quotes around it. */
export interface Word extends Span {
  text: string;
  quote: string;
  /** It is a here-string or a here-document. */
  input?: true;
}

/** Commands that are joined by pipes, each as its words. */
export type Pipeline = Word[][];

const OPERATOR = /<<<|<<-?|\|\||&&|\|&?|[<>]+&?|&>+|\$\(|[;&()`\n]/;
/** Quotes are matched whole; one that never closes is an ordinary character. */
const WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\[^\n]|\$(?!\()|[^\s;&|()<>`\\$])+/;
const TOKEN = new RegExp(`\\\\\\n|(${OPERATOR.source})|${WORD.source}`, "gs");
const QUOTED = /^\$?(["'])(.*)\1$/s;

function wordOf(typed: string, at: number): Word {
  const [, quote = "", text = typed] = QUOTED.exec(typed) ?? [];
  const start = quote ? at + typed.indexOf(quote) + 1 : at;
  return { text, quote, start, end: start + text.length };
}

/** The lines from `start` up to the one that is `delimiter`. */
function hereDocument(text: string, start: number, delimiter: string): Word {
  const closing = new RegExp(`\\n\\t*${RegExp.escape(delimiter)}$`, "gm");
  const end = Math.max(start, matchAt(closing, text, start - 1)?.index ?? text.length);
  return { text: text.slice(start, end), quote: "'", start, end, input: true };
}

/** Splits a command line loosely. A parser would refuse fish's syntax, a line that was cut, and a note's prose. */
export function pipelinesIn(text: string): Pipeline[] {
  let words: Word[] = [];
  const pipelines: Pipeline[] = [[words]];
  let operator = "";
  let awaited: { by: Word[]; delimiter: string } | undefined;
  let at = 0;
  for (let token = matchAt(TOKEN, text, at); token; token = matchAt(TOKEN, text, at)) {
    const { 0: typed, 1: found, index } = token;
    at = index + typed.length;
    if (typed === "\\\n" || (found === "\n" && operator === "|")) continue;
    if (!found) {
      const word = wordOf(typed, index);
      if (operator === "<<" || operator === "<<-") awaited = { by: words, delimiter: word.text };
      else words.push(operator === "<<<" ? { ...word, input: true } : word);
    } else if (!/[<>]/.test(found)) {
      words = [];
      if (found === "|" || found === "|&") pipelines.at(-1)?.push(words);
      else pipelines.push([words]);
    }
    if (found === "\n" && awaited) {
      const body = hereDocument(text, at, awaited.delimiter);
      awaited.by.push(body);
      at = body.end;
      awaited = undefined;
    }
    operator = found ?? "";
  }
  return pipelines;
}
