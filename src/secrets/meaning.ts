import type { Pipeline, Word } from "./pipelines.ts";

/** How much a word's place says that it is a secret, and so which values are masked there. */
export type Suspicion = "any" | "not ordinary" | "generated";

const CREDENTIAL_WORDS = [
  /token(?!i[sz])|secret|secure|cred|auth(?!or(?!i[sz]))|key(?!word|board|map|bind)/,
  /passw|pass(?:phrase|code|in|out)?\b|\b(?:pwd?|t?otp|pin|psk|basic|bearer|licen[cs]e)\b/,
  /log[io]n\b|sign[- ]?in\b|(?:add|create)[- ]?user|user[- ]?(?:add|create)/,
  /\b(?:vault|unseal|unlock|encrypt|decrypt|publish|upload|register)\b/,
];
const CREDENTIALS = new RegExp(CREDENTIAL_WORDS.map(({ source }) => source).join("|"), "i");
/** Marks a command whose very job is to take a secret, so that even an ordinary word can be one. */
const TAKES_A_SECRET =
  /^(?:log[io]n|signin|upload|secrets?(?:-\w+)?|(?:[\w-]+-|ch)passw(?:or)?d|--[\w-]+-stdin|--with-token)$/;
const SECRET_FLAG = /^(?:-[pwb]|--body|--value)$/;
const SECRET_FLAG_WITH_VALUE = /^-p[^-]{4}|^--(?:body|value|from-literal)=/;
const USER_FLAG = /^(?:-[uU]|--user(?:name)?)$/;
const KEY_FLAG = /^-[aktpPw]$/;
/** A long hex number, or a word with both cases and a digit. */
const KEY_SHAPE = /^[\da-f-]{32,}$|^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])\S{8,}$/;
/** Not as long as a commit or a digest. */
const HEX_SETTING = /^\w+=(?:[\da-f]{32}|[\da-f]{48}|[\da-f]{65,})$/;
const COMMIT = /^[\da-f]{7,40}\b/;
/** Their arguments are patterns, whatever words they hold. */
const SEARCHES = /^(?:[ef]?grep|rg|ag|find|fd|sed|awk|jq|yq)$/;
const NO_SECRET_INPUT = /^(?:y|n|yes|no|-[neE]+|%s(?:\\n)?)$/i;
const FILE_IN_PROJECT = /^(?![~$/]|.*:\/\/).*(?:\/|\.(?!com|org|net|io|dev)[a-z]{1,4}$)/;

export function mentionsCredentials(text: string): boolean {
  return CREDENTIALS.test(text.replace(/_|(?<=[a-z])(?=[A-Z])/g, " "));
}

function has(words: Word[], pattern: RegExp): boolean {
  return words.some(({ text }) => pattern.test(text));
}

/** In `git checkout 3f78685 src/auth.ts` a file's name is no sign, but that of a script or an address is. */
function speaksOfCredentials(words: Word[]): boolean {
  if (SEARCHES.test(words[0]?.text ?? "")) return false;
  const said = words
    .map(({ text }) => text)
    .filter((text, at) => !text.includes("\n") && (at < 2 || !FILE_IN_PROJECT.test(text)));
  return mentionsCredentials(said.join(" ")) || (has(words, USER_FLAG) && has(words, /^-[pP]/));
}

/** Where the word stands that makes this a command that takes a secret, or -1. */
function verbIn(words: Word[]): number {
  return SEARCHES.test(words[0]?.text ?? "") ? -1 : words.findIndex(({ text }) => TAKES_A_SECRET.test(text));
}

function readsSecret(words: Word[]): boolean {
  return verbIn(words) >= 0 || (words[0]?.text === "sudo" && has(words, /^-k?S/));
}

/** Each word of a pipeline, with how much its place says. */
export function suspectsIn(pipeline: Pipeline): [Word, Suspicion][] {
  const aboutCredentials = pipeline.some(speaksOfCredentials);
  return pipeline.flatMap((words, stage) => {
    const [program, subcommand] = words.map(({ text }) => text);
    const verb = verbIn(words);
    const reads = readsSecret(words);
    const feeds = (program === "echo" || program === "printf") && readsSecret(pipeline[stage + 1] ?? []);

    function suspicionOf({ text, input }: Word, at: number): Suspicion {
      const before = words[at - 1]?.text ?? "";
      if (((feeds && at > 0) || (reads && input)) && !NO_SECRET_INPUT.test(text)) return "any";
      if (verb >= 0 && at > verb && (SECRET_FLAG.test(before) || SECRET_FLAG_WITH_VALUE.test(text))) return "any";
      if (program === "git" && subcommand !== "config" && COMMIT.test(text)) return "generated";
      const isKey = (KEY_FLAG.test(before) && KEY_SHAPE.test(text)) || HEX_SETTING.test(text);
      return isKey || (aboutCredentials && (at > 0 || text.includes("="))) ? "not ordinary" : "generated";
    }
    return words.map((word, at): [Word, Suspicion] => [word, suspicionOf(word, at)]);
  });
}
