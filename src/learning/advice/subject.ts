import { EVERYDAY } from "../../packs/everyday.ts";
import { isGeneric, strengthOf } from "../../reading/candidates/words.ts";
import { normalise } from "../../reading/fingerprint/normalise.ts";
import { hash64 } from "../../support/hash.ts";
import { lists } from "../../support/word-list.ts";

const TOKEN = /[a-z0-9_]+(?:-[a-z0-9_]+)*(?:\.[a-z]+\b)?/g;
/** `cmd/shop/` in `cmd/shop/tax/rate.go` is in every command of the project. */
const UPPER_FOLDERS = /[^\s'"`]*\/(?=[^\s'"`/]+\/[\w.-])/g;
const OWN_MODULE = /['"`](?:\.+|@|~)\//;
const QUOTED = /'[^'\s]+'|"[^"\s]+"|`[^`\s]+`/g;
const UNQUOTED_SUBJECT = /^\S+(?=: command not found$)|(?<=: )\S+$|(?<= )\w+[._]\w[\w.]*(?= )/;

/** The lower-case words of a text. A name like `pytest-httpbin` or `config.json` counts whole and in pieces. */
export function wordsIn(text: string): string[] {
  return (text.toLowerCase().match(TOKEN) ?? []).flatMap((word) =>
    /[-.]/.test(word) ? [word, word.replace(/\..*/, ""), ...word.split(/[-.]/)] : word,
  );
}

/** Whether a word could be something's name: a module, variable, path, port or service. */
export function isName(word: string): boolean {
  if (word.length <= (/^\d+$/.test(word) ? 3 : 2)) return false;
  return !(lists(EVERYDAY, word) || strengthOf(word) > 0 || (/^[a-z-]+$/.test(word) && isGeneric(word)));
}

/** Tells whether a text has a word that sets this error apart from others. */
export function namedBy(errorLine: string): (text: string) => boolean {
  const message = normalise(errorLine.replace(UPPER_FOLDERS, " ")).replace(/<\w+>|\b\w+(?:Error|Exception)\b/g, " ");
  const words = new Set(wordsIn(message).filter(isName));
  // The package of `yaml` is `pyyaml`.
  return (text) => wordsIn(text).some((word) => words.has(word) || words.has(word.replace(/^(?:py|lib)/, "")));
}

/** The family of every error about a path that starts in another directory, in whatever words. */
export const MISPLACED = "misplaced";

/** Equal for errors that differ only in their subject. Empty for an error that has none. */
export function familyOf(errorLine: string): string {
  const normal = normalise(errorLine);
  // A module of the project's own is missing for another reason than a package.
  const blank = OWN_MODULE.test(errorLine) ? "./_" : "_";
  const form = normal.search(QUOTED) >= 0 ? normal.replace(QUOTED, blank) : normal.replace(UNQUOTED_SUBJECT, blank);
  return form === normal || !/[a-z]{3}/.test(form) ? "" : hash64(form);
}
