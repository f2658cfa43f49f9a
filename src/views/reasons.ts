import { advisedParts, hasAdvice } from "../learning/advice/advice.ts";
import { type Doubt, type Evidence, evidenceIn, type Objection } from "../learning/advice/evidence.ts";
import { type Pointer, recordOf } from "../learning/advice/track-record.ts";
import { isDegraded } from "../learning/advice/trust.ts";
import type { Episode } from "../learning/fix/fix.ts";
import { keyOfPart, kindOf, type Omission } from "../learning/fix/kinds.ts";
import type { Fit } from "../learning/recall/suggestion.ts";
import type { Scar } from "../learning/records.ts";

const POINTERS: Record<Pointer, string> = {
  recommended: "the output recommends it",
  remedy: "it is a known remedy for this kind of error",
  named: "the error names it",
  traced: "the error names it",
};
const AGAINST: Record<Objection | Doubt, string> = {
  dropped: "you dropped it",
  "in vain": "the error came back after it",
  cosmetic: "it changes only comments, white space or prose",
  generated: "it is a step's work",
  "then and there": "it held only then and there",
  "less work": "leaving it out may only have hidden the error",
  routine: "it is routine here",
  unrelated: "nothing connects it with the error",
  destroys: "it destroys or publishes, and the error does not point to it",
  aside: "it was typed in another terminal, and the error does not point to it",
};
const OMISSIONS: Record<Omission, string> = {
  "in place": "it is in place already",
  stale: "it no longer applies",
  elsewhere: "it cured the error in another file or test",
};

/** A part in words, whether it is in the advice, and why. */
export interface Verdict {
  key: string;
  words: string;
  advised: boolean;
  reason: string;
}

function reasonFor(
  { part, pointer, objection, doubt }: Evidence,
  advised: boolean,
  { given }: Episode,
  scar: Scar,
): string {
  const chosen = [...(scar.correction?.kept?.parts ?? []), ...(scar.correction?.steps ?? [])];
  const { worked } = recordOf(part, scar.track);
  if (chosen.map(keyOfPart).includes(keyOfPart(part))) return "you chose it";
  if (advised && pointer) return POINTERS[pointer];
  if (advised)
    return given ? "it was recorded as the fix" : worked > 1 ? "it has worked more than once" : "little else changed";
  if (objection) return AGAINST[objection];
  if (scar.correction?.kept) return "you chose other parts";
  if (doubt) return AGAINST[doubt];
  return hasAdvice(scar) ? "the advice has a better record" : "nothing tells it from the other changes";
}

export function verdictsOn(episode: Episode, scar: Scar): Verdict[] {
  const keys = advisedParts(scar).map(keyOfPart);
  return evidenceIn(episode, scar).map((evidence) => {
    const { part } = evidence;
    const advised = keys.includes(keyOfPart(part)) && !part.inVain;
    const words = kindOf(part).words(part, episode.failed.dir);
    return { key: keyOfPart(part), words, advised, reason: reasonFor(evidence, advised, episode, scar) };
  });
}

/** For `BORG_EXPLAIN`: why each part of a scar is in its advice or out of it. With a `fit`, in one failure's hint. */
export function whyAdvised(scar: Scar, fit?: Fit): string[] {
  const episode = scar.episodes.find(({ ms }) => ms === fit?.advice.ms) ?? scar.episodes[0];
  const state = isDegraded(scar) ? "is degraded" : hasAdvice(scar) ? "has advice" : "has no advice yet";
  const omitted = new Map([...(fit?.omitted ?? [])].map(([part, why]) => [keyOfPart(part), OMISSIONS[why]]));
  const lines = (episode ? verdictsOn(episode, scar) : []).map(
    ({ key, words, advised, reason }) =>
      `${advised && !omitted.has(key) ? "in" : "out"}: ${words} (${omitted.get(key) ?? reason})`,
  );
  return [`scar ${scar.id} ${state}`, ...lines];
}
