import type { Job } from "../command/job.ts";
import { typedWords, unquoted } from "../command/words.ts";
import { isGeneric, strengthOf } from "../reading/candidates/words.ts";
import type { Cause } from "../reading/finding.ts";
import { normalise } from "../reading/fingerprint/normalise.ts";
import { hash64 } from "../support/hash.ts";
import { lists } from "../support/word-list.ts";

/** Words of any program or message, beside those that only say that something failed. */
const COMMON =
  "you your from into can does did but not such new use used using get has call called name named module package " +
  "directory dir path value type object string str int none null nil true false self def import return class func " +
  "function const var let attribute property method argument arguments option flag find open read write load errno " +
  "host tmp src lib bin usr main index init json txt yaml yml toml com www http https self first before after only " +
  "any already yet ready";
const TOKEN = /[a-z0-9_]+(?:-[a-z0-9_]+)*/g;
const QUOTED = /'[^'\s]+'|"[^"\s]+"|`[^`\s]+`/g;
const UNQUOTED_SUBJECT = /^\S+(?=: command not found$)|(?<=: )\S+$/;

/** The lower-case words of a text. A name like `pytest-httpbin` counts whole and in pieces. */
export function wordsIn(text: string): string[] {
  return (text.toLowerCase().match(TOKEN) ?? []).flatMap((word) =>
    word.includes("-") ? [word, ...word.split("-")] : word,
  );
}

/** The words that tell this error from others: a module, variable, path, port or service. */
export function distinctiveWords(errorLine: string): Set<string> {
  const message = normalise(errorLine).replace(/<\w+>|\b\w+(?:Error|Exception)\b/g, " ");
  const isPlain = (word: string): boolean =>
    lists(COMMON, word) || strengthOf(word) > 0 || (/^[a-z-]+$/.test(word) && isGeneric(word));
  return new Set(wordsIn(message).filter((word) => word.length > (/^\d+$/.test(word) ? 3 : 2) && !isPlain(word)));
}

export function isNamedBy(errorLine: string, text: string): boolean {
  const words = distinctiveWords(errorLine);
  return wordsIn(text).some((word) => words.has(word));
}

/** Whether a line says too little to know an error by: a runner has cut it short. */
export function isTooShort({ line }: Cause): boolean {
  return line.endsWith("...") && line.split(" ").length < 4;
}

/** Equal for errors that differ only in their subject. Empty for an error that has none. */
export function familyOf(errorLine: string): string {
  const normal = normalise(errorLine);
  // A module of the project's own is missing for another reason than a package.
  const blank = (subject: string): string => (/^\W?\.+\//.test(subject) ? "./_" : "_");
  const form = normal.search(QUOTED) >= 0 ? normal.replace(QUOTED, blank) : normal.replace(UNQUOTED_SUBJECT, blank);
  return form === normal || !/[a-z]{3}/.test(form) ? "" : hash64(form);
}

/** Whether an error stops a command before it starts its work. */
export function isAtStart({ class: failureClass }: Pick<Cause, "class">): boolean {
  return failureClass === "missing_target" || failureClass === "bad_arguments";
}

/** The word of a command, as typed, that an error says is missing or wrong. */
export function wordAtFault(cause: Cause, { text }: Pick<Job, "text">): string | undefined {
  if (!isAtStart(cause) && cause.class !== "not_found") return undefined;
  const words = typedWords(text);
  const typed = (said: string): string | undefined => {
    const name = unquoted(said).replace(/^`|[`.,;:]+$/g, "");
    return words.find((word) => [unquoted(word), word.startsWith("-") && word.split("=")[0]].includes(name));
  };
  const said = cause.line.split(/\s+/);
  const missing = UNQUOTED_SUBJECT.exec(cause.normal)?.[0];
  // Plain words of a command, like `test`, may be in a message by chance, unless they are quoted or end it.
  const marked = [
    ...(cause.line.match(QUOTED) ?? []),
    ...(missing ? [missing] : []),
    ...said.filter((word) => /^-\W*\w/.test(word)),
  ];
  return [...marked, ...said.slice(-1), ...said.slice(1).filter((word) => /\w[./]\w/.test(word))]
    .map(typed)
    .find(Boolean);
}
