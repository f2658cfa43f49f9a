/** Quotes are matched whole; one that never closes is an ordinary character. */
const WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|\S)+/gs;

/** The words of one simple command, as they are typed. */
export function typedWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** A typed word without its quotes and escapes, for comparing. */
export function unquoted(word: string): string {
  return word.replace(/["'\\]/g, "");
}

/** `--port` for `--port=80`. */
export function flagName(flag: string): string {
  return flag.replace(/=.*/s, "");
}
