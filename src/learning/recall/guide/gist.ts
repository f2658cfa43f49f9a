import { typedWords, unquoted } from "../../../command/words.ts";
import { baseName } from "../../../support/base-name.ts";
import type { Retry } from "../../fix/fix.ts";

const COMMAND_LIMIT = 160;
/** A file, a number, a pattern or some text. A package, as in `@shop/www`, is the same every day. */
const OF_THE_DAY = /^(?!@\w)(?:[^-].*)?(?:[/*<>|]|\.[a-z]\w*$)|^v?\d[\d.]*$|^["'$]/;
const VERB = /^(?:run|check|fix|format|lint|version)$/;
const ELSEWHERE = /(?:^|[\s=])(?:\/(?!dev\/)[\w.]|~\/|\$\{?HOME\b)/;
const TEMPORARY = /(?:^|[\s=])(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev\/shm)\//;

export function isOfTheDay(word: string): boolean {
  return OF_THE_DAY.test(word);
}

/** It names a path outside the repository, which a colleague will not have. */
export function leavesRepository(command: string): boolean {
  return ELSEWHERE.test(unquoted(command)) || isTemporary(command);
}

export function isTemporary(command: string): boolean {
  return TEMPORARY.test(unquoted(command));
}

/** A command is said whole or not at all, so it must fit a line and a Markdown code span as it is. */
export function isSayable(command: string): boolean {
  return command.length <= COMMAND_LIMIT && !/[\p{C}\u2028\u2029`]|<!--|-->/u.test(command);
}

/** Whether a word is a folder that the error names, as `./e2e/...` is in "package shop/e2e: build constraints…". */
function isNamedFolder(word: string, errorLine: string): boolean {
  const name = baseName(word.replace(/\/(?:\.\.\.)?$/, ""));
  return word.includes("/") && /^[\w-]{3,}$/.test(name) && new RegExp(`/${name}(?![\\w./-])`).test(errorLine);
}

/** The command that worked, as far as it is the same every day: what starts its job, and the words that the fix brought. */
export function gistOf({ text, work }: Pick<Retry, "text" | "work">, brought: string[][], errorLine = ""): string {
  const words = typedWords(text);
  const added = brought.flatMap((some) => {
    const start = words.findIndex((_, at) => some.every((word, nth) => words[at + nth] === word));
    return start < 0 ? [] : some.map((_, nth) => start + nth);
  });
  // Of a bare conclusion, it is not known what is an operand.
  if (!work) return text;
  const names = work.shape.split(" ").map(baseName);
  const jobAt = Math.max(0, ...names.map((name) => words.findIndex((word) => baseName(unquoted(word)) === name)));
  const isOperand = (word: string): boolean =>
    isOfTheDay(word) || (work.selection.includes(unquoted(word)) && !VERB.test(word));
  const stop = words.findIndex(
    (word, at) => at > jobAt && !added.includes(at) && (word.startsWith("-") || isOperand(word)),
  );
  const isKept = (word: string, at: number): boolean =>
    stop < 0 ||
    at < stop ||
    added.includes(at) ||
    (word === "--" && added.some((each) => each > at)) ||
    (brought.flat().some((each) => each.startsWith("-")) &&
      work.selection.includes(word) &&
      isNamedFolder(word, errorLine));
  // `/usr/bin/python3` is one person's spelling.
  const spelled = (word: string, at: number): string =>
    at === 0 && word.startsWith("/") && !added.includes(at) ? baseName(word) : word;
  return words.flatMap((word, at) => (isKept(word, at) ? spelled(word, at) : [])).join(" ");
}
