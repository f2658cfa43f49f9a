import type { Candidate } from "./candidate.ts";
import type { Known } from "./known.ts";
import { messageOf } from "./message.ts";
import { isGeneric } from "./words.ts";

const TALLY = /\b\d+ (?:tests?|specs?|examples?|errors?|warnings?|problems?|offenses?|fail\w+|pass\w+|success\w*)\b/gi;
const COUNTS_ERRORS = /^\W*(?:Found|Executed|Ran|Total)\b/i;
const ONLY_A_STATUS =
  /(?:exited|failed|returned|finished|ended)\b.{0,24}\b(?:exit (?:code|status)|(?:with|error) (?:code|status))\W{1,2}(?:[12]?\d?\d)\W*$|(?:Compilation|Build|Tests?) failed\W*$/i;

export function isKnownTrailer(text: string, { trailers }: Known): boolean {
  return trailers.some((phrase) => text.includes(phrase));
}

/** Whether the candidate only says that something else failed, or how many things did. */
export function isTrailer({ text, is, rule }: Candidate, known: Known): boolean {
  if (isKnownTrailer(text, known) || isGeneric(text)) return !(is === "assertion" && rule !== "test message");
  if (is !== undefined || rule === "python") return false;
  if (isGeneric(messageOf(text))) return true;
  if (rule === "diagnostic") return false;
  const tallies = text.match(TALLY)?.length ?? 0;
  if (tallies >= (tallies > 0 && COUNTS_ERRORS.test(text) ? 1 : 2)) return true;
  return text.includes("ed") && ONLY_A_STATUS.test(text);
}
