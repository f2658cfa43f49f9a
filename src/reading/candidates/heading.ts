import type { Line } from "../clean/lines.ts";
import { holdsAny } from "../sign.ts";
import { type Candidate, lastSource } from "./candidate.ts";
import { isNoise } from "./noise.ts";
import { isGeneric, strengthOf } from "./words.ts";

/** A file with a position after it, then at most the name of what stands there. */
const ENDS_IN_A_PLACE =
  /\S*[\w>]\.[A-Za-z]\w*["'`]?(?:,? (?:on |at )?line |:| @ | ?\(| )\d[\d:,()-]*(?:,? (?:col\w*|char\w*|element) [\w-]+)?:?$/;
const ONLY_A_PLACE = /^\S+\.\w+:\d+:\d+$/;
const CODE = /\[\w+\]/;
/** The message is among the first lines below that are no excerpt or frame. */
const MESSAGE_WITHIN = 3;
const REACH = 12;
const AFTER_A_PLACE = /:\d+: \S/;

/**
 * `ERROR in ./a.js 1:0` says only where. Every error in that file would share its fingerprint, so the message below
 * takes its place and its weight.
 */
export function replaceHeading(candidate: Candidate, lines: Line[]): void {
  const isPlace = !candidate.text.includes(" ") && ONLY_A_PLACE.test(candidate.text);
  if (!isPlace && !isHeading(candidate.text)) return;
  const below: number[] = [];
  for (let i = lastSource(candidate) + 1; i <= lastSource(candidate) + REACH && below.length < MESSAGE_WITHIN; i++)
    if (lines[i]?.text && !isNoise(lines, i)) below.push(i);
  const index = below.find((i) => isMessage((lines[i] as Line).text)) ?? (isPlace ? undefined : below[0]);
  if (index === undefined || isGeneric((lines[index] as Line).text)) return;
  candidate.index = index;
  candidate.sources.push(index);
  candidate.text = (lines[index] as Line).text;
}

function isHeading(text: string): boolean {
  const last = text.at(text.endsWith(":") || text.endsWith(")") ? -2 : -1) ?? "";
  if (!((last >= "0" && last <= "9") || text.includes(" element ")) || !holdsAny(text, ["rror", "ERROR"])) return false;
  const place = text.search(ENDS_IN_A_PLACE);
  return place > 0 && isGeneric(text.slice(0, place).replace(CODE, ""));
}

function isMessage(text: string): boolean {
  return text.endsWith(":") || strengthOf(text) > 0 || AFTER_A_PLACE.test(text);
}
