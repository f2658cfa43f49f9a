import { quote } from "../../command/quote.ts";
import { unquoted } from "../../command/words.ts";
import { baseName } from "../../support/base-name.ts";
import type { Rewrite } from "./part.ts";

const QUANTITY = /(?<=^|^-[\w-]+=)\d+(?:\.\d+)?[smh]?$/;
const UNQUOTED_PATTERN = /^[^"'\\]*[*?[(][^"'\\]*$/;
const REDIRECTION = /^(?:<|&?>)/;

/** The 60 of `timeout 60` or `--timeout=60` may be 30 today, and `python3` may be `/usr/bin/python`. */
function isSameWord(a: string, b: string, isProgram: boolean): boolean {
  const program = (word: string): string => baseName(unquoted(word)).replace(/[\d.]+$/, "");
  const plain = isProgram ? program : (word: string): string => unquoted(word).replace(QUANTITY, "0");
  return plain(a) === plain(b);
}

/** Where some words stand in a command, next to each other, or -1. */
function indexOfWords(words: string[], some: string[]): number {
  return words.findIndex((_, at) => some.every((word, nth) => isSameWord(word, words[at + nth] ?? "", at + nth === 0)));
}

/** The same for `-tags=e2e` and `-tags e2e`, and for `./bin/test` and `bin/test`. */
export function spelledOnce(words: string[]): string {
  return words.map((word) => unquoted(word).replace(/^\.\//, "").replace("=", " ")).join(" ");
}

function pieceIn(piece: string): RegExp {
  return new RegExp(`(?<![\\w-])${RegExp.escape(piece)}(?![\\w-])`, "g");
}

/** A word with one piece of it replaced, or dropped from its list. */
export function withPiece(word: string, from: string, to = ""): string {
  return to
    ? word.replace(pieceIn(from), () => to)
    : word.replace(new RegExp(`, ?${pieceIn(from).source}|${pieceIn(from).source}, ?`), "");
}

/** What sort of pattern a word is. Any `--include=*.py` or `app/[id]` needs quotes as the last did; `docs/*` may not. */
export function patternSort(word: string): string | undefined {
  if (!UNQUOTED_PATTERN.test(word)) return undefined;
  return word.startsWith("-") ? "flag" : /[[(]/.test(word) ? "brackets" : word.includes("?") ? "query" : word;
}

/** `--include="*.py"` reads better than `'--include=*.py'`. */
function quoted(word: string): string {
  return word.replace(/^(-[\w-]+=)?(.*)$/s, (_, flag, rest) =>
    flag && !/[$`!]/.test(rest) ? `${flag}"${rest}"` : quote(word),
  );
}

/** Whether a command has this change already. */
export function isMade({ from, to, how }: Rewrite, words: string[]): boolean {
  const has = (some: string[]): boolean => ` ${spelledOnce(words)} `.includes(` ${spelledOnce(some)} `);
  if (how === "quoted") return words.includes(to[0] ?? "");
  return (
    how !== "inside" && to.length > 0 && has(to) && (from.length === 0 || !has(from) || to.join().includes(from.join()))
  );
}

function inserted(words: string[], { to, after }: Rewrite): string[] | undefined {
  // `uv run --with x` does not go in front of `uv run`.
  if (after === "") return words[0] === to[0] ? undefined : [...to, ...words];
  const anchor = words.includes(after ?? "") ? words.indexOf(after ?? "") : indexOfWords(words, [after ?? ""]);
  const end = words.findIndex((word) => REDIRECTION.test(word));
  return words.toSpliced(anchor >= 0 ? anchor + 1 : end >= 0 ? end : words.length, 0, ...to);
}

/** Another command's words with the same change, or undefined if they cannot take it. */
export function rewritten(words: string[], rewrite: Rewrite): string[] | undefined {
  const { from, to, how } = rewrite;
  const mended = (change: (word: string) => string): string[] | undefined =>
    words.some((word) => change(word) !== word) ? words.map(change) : undefined;
  if (how === "quoted")
    return mended((word) => (patternSort(word) === patternSort(from[0] ?? "") ? quoted(word) : word));
  if (how === "inside") return mended((word) => withPiece(word, from[0] ?? "", to[0]));
  const last = words.indexOf(to.at(-1) ?? "");
  if (how === "start") return last < 0 ? undefined : words.toSpliced(0, last + 1, ...to);
  if (from.length === 0) return inserted(words, rewrite);
  const at = indexOfWords(words, from);
  // The flag that failed that day may only have been a first try.
  if (at < 0 && !rewrite.named && [...from, ...to].every((word) => /^--\w[\w-]*$/.test(word)) && to.length > 0)
    return inserted(words, { ...rewrite, after: " " });
  if (at < 0 || words.length + to.length === from.length) return undefined;
  const isAmbiguous = !rewrite.named && indexOfWords(words.with(at, ""), from) >= 0;
  return isAmbiguous ? undefined : words.toSpliced(at, from.length, ...to);
}
