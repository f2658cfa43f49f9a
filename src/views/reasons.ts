import { hasAdvice, type Verdict, verdictsOf } from "../learning/advice.ts";
import { type Episode, keyOfPart, type Part } from "../learning/episode.ts";
import type { Doubt, Objection, Support } from "../learning/evidence.ts";
import { stepText } from "../learning/fix.ts";
import type { Scar } from "../learning/records.ts";
import type { Fit, Omission } from "../learning/suggestion.ts";
import { isDegraded } from "../learning/trust.ts";

const SUPPORTS: Record<Support, string> = {
  recommended: "the output recommends it",
  remedy: "it is a known remedy for this kind of error",
  replaces: "it did the failed command's job",
  word: "it shares a word with the error",
  recurs: "it recurs in other episodes",
  mentioned: "the error names the file or the lines that changed",
};
const AGAINST: Record<Objection | Doubt, string> = {
  dropped: "you dropped it",
  "in vain": "the error came back after it",
  cosmetic: "it changes only comments, white space or prose",
  generated: "a step wrote it",
  "less work": "leaving it out may only have hidden the error",
  absent: "another episode ended without it",
  routine: "it is routine here",
  "only running": "it was merely running at the time",
  unrelated: "nothing connects it with the error",
};
const OMISSIONS: Record<Omission, string> = {
  "in place": "it is in place already",
  stale: "it no longer applies",
  elsewhere: "it cured the error in another file or test",
};

/** A part in a few words. `from` is the directory of the failure. */
export function partPhrase(part: Part, from: string): string {
  switch (part.kind) {
    case "variable":
      return part.value === null ? `unset ${part.name}` : `set ${part.name}=${part.text}`;
    case "path":
      return "take a folder off the PATH";
    case "flag":
      return `${part.dropped ? "drop" : "add"} ${part.flag}`;
    case "launcher":
      return `start it with ${part.to}`;
    case "directory":
      return `run it in ${part.dir === "." ? "the repository's root" : part.dir}`;
    case "replacement": {
      const [dropped, added] = [part.dropped.join(" "), part.added.join(" ")];
      return dropped && added ? `use ${added} for ${dropped}` : added ? `add ${added}` : `drop ${dropped}`;
    }
    case "step":
      return `run ${stepText(part, from)}`;
    case "edit":
      return `edit ${part.path}`;
    case "move":
      return part.phrase;
  }
}

/** Why a part is in the advice or out of it. */
export function reasonPhrase(
  { advised, corrected, support, objection, doubts }: Verdict,
  { given }: Episode,
  scar: Scar,
): string {
  const reasons = support.map((each) => SUPPORTS[each]);
  if (corrected) return "you chose it";
  if (advised && !objection)
    return reasons.join("; ") || (given ? "it was recorded as the fix" : "little else changed");
  if (objection) return AGAINST[objection];
  if (scar.correction?.kept) return "you chose other parts";
  if (doubts.length > 0) return doubts.map((each) => AGAINST[each]).join("; ");
  return hasAdvice(scar) ? "the advice has more to support it" : "nothing tells it from the other changes";
}

/** For `BORG_EXPLAIN`: why each part of a scar is in its advice or out of it. With a `fit`, in one failure's hint. */
export function whyAdvised(scar: Scar, fit?: Fit): string[] {
  const at = Math.max(
    0,
    scar.episodes.findIndex(({ ms }) => ms === fit?.advice.ms),
  );
  const episode = scar.episodes[at];
  const state = isDegraded(scar) ? "is degraded" : hasAdvice(scar) ? "has advice" : "has no advice yet";
  const omitted = new Map([...(fit?.omitted ?? [])].map(([part, why]) => [keyOfPart(part), OMISSIONS[why]]));
  const lines = (verdictsOf(scar)[at] ?? []).flatMap((verdict) => {
    const omission = omitted.get(keyOfPart(verdict.part));
    const side = verdict.advised && !omission ? "in" : "out";
    return episode
      ? `${side}: ${partPhrase(verdict.part, episode.failed.dir)} (${omission ?? reasonPhrase(verdict, episode, scar)})`
      : [];
  });
  return [`scar ${scar.id} ${state}`, ...lines];
}
