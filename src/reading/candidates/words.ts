import { GENERIC, type Meaning, VOCABULARY } from "./vocabulary.ts";

// Slashes, dots, hyphens and underscores stay inside a word: `error.c` and `test_error` are not "error".
const WORD = /[\w/.'@$-]+/g;
const LETTERS = /[a-z][a-z-]*/g;
const MOST_WORDS_REMEMBERED = 20_000;

interface Phrase {
  words: string[];
  meaning: Meaning;
}

// Looking words up as they are met is cheaper than indexing the vocabulary for one short output.
const phrasesByFirstWord = new Map<string, Phrase[]>();
const ALL_PHRASES = `,${VOCABULARY.map(({ phrases }) => phrases).join(",\n,")},`;

/** The meanings of the phrases of trouble that the text holds. */
export function meaningsIn(text: string): Meaning[] {
  const words = text.toLowerCase().match(WORD) ?? [];
  const found: Meaning[] = [];
  for (let i = 0; i < words.length; i++) {
    for (const phrase of phrasesStartingWith(bare(words[i]))) {
      let matched = 1;
      while (matched < phrase.words.length && phrase.words[matched] === bare(words[i + matched])) matched++;
      if (matched === phrase.words.length) found.push(phrase.meaning);
    }
  }
  return found;
}

/** The strength of the text's strongest phrase, or 0. */
export function strengthOf(text: string): number {
  let most = 0;
  for (const { strength } of meaningsIn(text)) most = Math.max(most, strength);
  return most;
}

/** Whether the text says no more than that something failed. */
export function isGeneric(text: string): boolean {
  const lower = text.toLowerCase();
  LETTERS.lastIndex = 0;
  for (let word = LETTERS.exec(lower); word; word = LETTERS.exec(lower))
    if (!GENERIC.includes(` ${word[0]} `)) return false;
  return !hasOwnScript(text);
}

/** Whether the text has letters that the vocabulary cannot judge: Greek to Thai, and CJK. */
export function hasOwnScript(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if ((code >= 0x370 && code < 0xe80) || (code >= 0x3040 && code < 0xd7b0)) return true;
  }
  return false;
}

function phrasesStartingWith(word: string): Phrase[] {
  const remembered = phrasesByFirstWord.get(word);
  if (remembered) return remembered;
  const found: Phrase[] = [];
  for (let at = ALL_PHRASES.indexOf(`,${word}`); at >= 0; at = ALL_PHRASES.indexOf(`,${word}`, at + 1)) {
    const next = ALL_PHRASES[at + 1 + word.length];
    if (next !== " " && next !== ",") continue;
    const words = ALL_PHRASES.slice(at + 1, ALL_PHRASES.indexOf(",", at + 1)).split(" ");
    found.push({ words, meaning: VOCABULARY[ALL_PHRASES.slice(0, at).split("\n").length - 1] as Meaning });
  }
  if (phrasesByFirstWord.size === MOST_WORDS_REMEMBERED) phrasesByFirstWord.clear();
  phrasesByFirstWord.set(word, found);
  return found;
}

function bare(word = ""): string {
  return word.length > 1 && (word.endsWith(".") || word.endsWith("'")) ? word.slice(0, -1) : word;
}
