import { allOf } from "../../packs/output.ts";
import { messageOf } from "../fingerprint/message.ts";
import { holdsAny, showsAny } from "../sign.ts";
import type { Candidate } from "./candidate.ts";
import { WEIGHT } from "./weigh.ts";

const WORK = "(?:build|compil|install|clon|run|execut|launch|start|prepar|configur|generat|bundl|deploy|set ?up)";
/** Each names the work that failed, and gives no reason after it. */
const HEADLINES = [
  `^(?:failed|unable) to ${WORK}`,
  `^could not (?:build|compile|install)\\b`,
  `^(?:an error occurred|error|something went wrong|there was an? (?:error|problem)) (?:while |when |during )?${WORK}\\w*(?:ing|ion)\\b`,
  `^\\S*(?: \\S+)? ?\\b(?:command|script|process|task|job|step|hook|clone|build|installation)\\b.* failed\\W*$`,
  `^\\S+\\.\\w+ failed\\W*$`,
];
const KNOWN = allOf("headlines");
const GIVES_A_REASON = /: \S|\b(?:because|due to|not found|missing)\b|\((?![\d.v]+\))/;
const WRAPPING_EXCEPTION = /^[\w:.]+(?:Error|Exception): (?:ERROR: )?|^\W+/;
/** How far from its headline a reason may stand. */
const REACH = 60;

let headline: RegExp | undefined;

export function isHeadline({ text, is, report, basis }: Candidate): boolean {
  if (showsAny(text, KNOWN)) return true;
  if (is || report || basis.diagnostic || !holdsAny(text, ["ail", "nable", "ould not", "rror ", "wrong", "problem"]))
    return false;
  const message = messageOf(messageOf(text).replace(WRAPPING_EXCEPTION, "")).toLowerCase();
  headline ??= new RegExp(HEADLINES.join("|"));
  return headline.test(message) && !GIVES_A_REASON.test(message);
}

/** "Failed to build the extension" is the same for many causes, so it gives way to any reason near it. */
export function withoutHeadlines(candidates: Candidate[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  const headlines = new Set(candidates.filter(isHeadline));
  const reasons = candidates.filter((each) => !headlines.has(each) && each.weight >= WEIGHT.plausible);
  return candidates.filter(
    (each) => !headlines.has(each) || !reasons.some(({ index }) => Math.abs(index - each.index) <= REACH),
  );
}
