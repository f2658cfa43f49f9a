import { hasDigit, messageOf } from "../fingerprint/message.ts";
import { holdsAny, type Sign, showsAny, startsWithAny } from "../sign.ts";
import type { Applicable } from "../structure/applicable.ts";
import type { Candidate } from "./candidate.ts";
import { isGeneric } from "./words.ts";

const TALLIED = " test, spec, example, error, warning, problem, offense, fail, pass, success".split(",");
const TALLY =
  /\b\d+ (?:\w+s (?=pass|fail))?(?:test|spec|example|error|warning|problem|offense|fail|pass|success|note)/g;
const OPENS_A_TALLY = ["found ", "executed ", "ran ", "total", "status: "];
const SUMS_UP = ["summary: ", " compiled with ", ": found ", " detected", " listed below"];
const ONLY_A_STATUS =
  /(?:exited|failed|returned|finished|ended)\b.{0,24}\b(?:exit|with|error) (?:code|status)\W{1,2}[12]?\d?\d\W*$|non-?zero (?:exit|return) (?:code|status)\W*$|: exit status \d+$|\b(?:exit|status) code:? (?:1?\d?\d|25\d)\W*$|returned non-zero exit status \d+\W*$/;
/** A launcher gives its child's status, quotes the command that it ran, or points to that command's output. */
const LAUNCHERS: Sign[] = [
  { has: " code", line: ONLY_A_STATUS },
  { has: " status", line: ONLY_A_STATUS },
  { has: " failed", line: / [`'"]\S+ .*[`'"] failed\W*$/ },
  { has: "see ", line: /(?:failed|errors?)\W+(?:please )?see (?:the )?(?:\w+ )?(?:above|below)\b[a-z ]*\W*$/ },
  { has: " exited ", line: / exited \(?\d+\)?(?: in \S+)?$/ },
];
const OPENS_WITH_A_COUNT = /^\d+ (?:file|error)(?:s|\(s\))? [a-z\d, ]+\.?$/;
const SUMMARIES: Sign[] = [
  { has: ": usage: ", line: /./ },
  { has: " has ", line: / has \d+ (?:error|problem)s?\W*$/ },
  { has: " failed", line: /(?:compilation|build|tests?) failed\W*$/ },
];

export function isKnownTrailer(text: string, { trailers }: Applicable): boolean {
  for (const sign of trailers)
    if (typeof sign === "string" ? text.includes(sign) : text.includes(sign.has) && sign.line.test(text)) return true;
  return false;
}

/** Whether the candidate only says that something else failed, or how many things did. */
export function isTrailer({ text, is, basis, keep }: Candidate, known: Applicable): boolean {
  if (keep) return false;
  if (isKnownTrailer(text, known) || isGeneric(text)) return is !== "assertion" || !!basis.opensReport;
  if (is !== undefined) return false;
  const lower = text.toLowerCase();
  if (showsAny(lower, LAUNCHERS)) return true;
  if (basis.traceback) return false;
  if (saysNothing(text)) return true;
  if (basis.diagnostic) return false;
  if (showsAny(lower, SUMMARIES) || (text < ":" && OPENS_WITH_A_COUNT.test(lower))) return true;
  const tallies = (hasDigit(text) && holdsAny(lower, TALLIED) && lower.match(TALLY)?.length) || 0;
  return tallies >= (startsWithAny(lower, OPENS_A_TALLY) || holdsAny(lower, SUMS_UP) ? 1 : 2);
}

/** Whether nothing but generic words follow the line's time, place and severity. */
export function saysNothing(text: string): boolean {
  return isGeneric(text.slice(text.lastIndexOf(" ") + 1)) && isGeneric(messageOf(text));
}
