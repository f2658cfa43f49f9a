import { quote } from "./quote.ts";
import { typedWords, unquoted } from "./words.ts";

const QUANTITY = /^\d[\d.]*[smh]?$/;
const HAS_BRACKET = /^[^"'\\]*\[[^"'\\]*$/;

/** How one command became another, in typed words. Those in both lists only show where the others go. */
export interface Rewrite {
  from: string[];
  to: string[];
}

/** The difference between two commands, as far as it lies in words that `matters` picks. */
export function rewriteBetween(failed: string, worked: string, matters: (word: string) => boolean): Rewrite {
  const [from, to] = [typedWords(failed), typedWords(worked)];
  return {
    from: from.filter((word) => to.includes(word) || matters(unquoted(word))),
    to: to.filter((word) => from.includes(word) || matters(unquoted(word))),
  };
}

/** Today's words without those that the rewrite drops, or undefined if they lack the first of those. */
function withoutDropped(today: string[], dropped: string[]): string[] | undefined {
  const words = [...today];
  let at = -1;
  for (const [nth, word] of dropped.entries()) {
    // The 60 of `timeout 60` may be 30 today.
    const isQuantity = at >= 0 && QUANTITY.test(word) && QUANTITY.test(words[at] ?? "");
    at = isQuantity ? at : words.indexOf(word);
    if (at >= 0) words.splice(at, 1);
    else if (nth === 0) return undefined;
  }
  return words;
}

/** Another command with the same change made to it, or undefined if it cannot take it. */
export function rewritten(command: string, { from, to }: Rewrite): string | undefined {
  const today = typedWords(command);
  const dropped = from.filter((word) => !to.includes(word));
  const added = to.filter((word) => !from.includes(word));
  // Brackets had to be hidden from the shell, in whichever words they stand.
  if (dropped.some((word) => HAS_BRACKET.test(word) && added.map(unquoted).includes(word)))
    return today.map((word) => (HAS_BRACKET.test(word) ? quote(word) : word)).join(" ");

  const words = withoutDropped(today, dropped);
  if (!words || dropped.length + added.length === 0) return undefined;
  let at = 0;
  for (const word of to) {
    if (added.includes(word)) words.splice(at++, 0, word);
    else at = words.indexOf(word, at) + 1 || at;
  }
  return words.join(" ");
}
