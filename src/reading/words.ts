import type { FailureClass } from "./finding.ts";
import { GENERIC, VOCABULARY } from "./vocabulary.ts";

export interface Phrase {
  strength: number;
  meaning: FailureClass;
}

// Slashes, dots, hyphens and underscores stay inside a word: `error.c` and `test_error` are not "error".
const WORD = /[\w/.'@$-]+/g;
const LETTERS = /[a-z][a-z-]*/g;
const LONGEST_PHRASE = 4;

const phrases = new Map<string, Phrase>();
const firstWords = new Set<string>();
for (const [strength, meaning, list] of VOCABULARY) {
  const entry = { strength, meaning };
  for (const phrase of list.split(",")) {
    phrases.set(phrase, entry);
    const space = phrase.indexOf(" ");
    firstWords.add(space < 0 ? phrase : phrase.slice(0, space));
  }
}
const generic = new Set(GENERIC.split(" "));

/** The phrases of trouble that the text holds. */
export function phrasesIn(text: string): Phrase[] {
  const words = text.toLowerCase().match(WORD) ?? [];
  const found: Phrase[] = [];
  for (let i = 0; i < words.length; i++) {
    let phrase = bare(words[i] ?? "");
    if (!firstWords.has(phrase)) continue;
    for (let length = 1; length <= LONGEST_PHRASE; length++) {
      const entry = phrases.get(phrase);
      if (entry) found.push(entry);
      phrase += ` ${bare(words[i + length] ?? "")}`;
    }
  }
  return found;
}

/** Whether the text says no more than that something failed. */
export function isGeneric(text: string): boolean {
  return (text.toLowerCase().match(LETTERS) ?? []).every((word) => generic.has(word)) && !hasOwnScript(text);
}

function bare(word: string): string {
  return word.endsWith(".") || word.endsWith("'") ? word.slice(0, -1) : word;
}

/** Letters outside Latin, which the vocabulary cannot judge: Greek to Thai, and CJK. */
function hasOwnScript(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if ((code >= 0x370 && code < 0xe80) || (code >= 0x3040 && code < 0xd7b0)) return true;
  }
  return false;
}
