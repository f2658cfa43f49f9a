import { sameItems } from "./change.ts";
import { countOf, type Episode, isOfCommand, keyOfPart, type Part, unitOf } from "./episode.ts";
import { type ErrorFacts, type Evidence, evidenceFor, SUPPORT } from "./evidence.ts";
import type { Choice, Scar } from "./records.ts";
import { familyOf } from "./subject.ts";

/** Raise this whenever the same episodes would give other advice. Stored advice is then derived again. */
export const RULES_VERSION = 1;
export const MOST_PARTS = 3;
const ABSENCE = 2;

/** An episode with only the parts that mattered. */
export interface Advice extends Episode, Pick<Choice, "firm"> {}

function scoreOf({ support, doubts }: Evidence): number {
  return support.reduce((sum, each) => sum + SUPPORT[each], 0) - (doubts.includes("absent") ? ABSENCE : 0);
}

function partsIn(evidence: Evidence[]): Part[] {
  return evidence.map(({ part }) => part);
}

/** The parts with more than half of the best one's support, three at most. */
function bestSupported(possible: Evidence[]): Evidence[] {
  const ranked = possible.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const best = ranked[0] ? scoreOf(ranked[0]) : 0;
  const isConstant = ({ support, doubts }: Evidence): boolean => support.includes("recurs") && doubts.length === 0;
  // If the best was not enough alone, what came with it each time is needed too.
  const wasNotEnough = !!ranked[0]?.part.inVain;
  const leading = ranked.filter((each) => scoreOf(each) > Math.max(0, best / 2) || (wasNotEnough && isConstant(each)));
  const units = [...new Set(partsIn(leading).map(unitOf))];
  // Two episodes with the same noise in them do not tell its parts apart.
  if (units.length > MOST_PARTS && leading.every(({ support }) => support.join() === "recurs")) return [];
  return leading.filter(({ part }) => units.indexOf(unitOf(part)) < MOST_PARTS);
}

/** When little else changed, all that did. */
function fewChanged(possible: Evidence[], { unlisted, ended }: Episode): Evidence[] {
  if (unlisted) return [];
  const isAlwaysThere = ({ doubts }: Evidence): boolean =>
    doubts.includes("routine") || doubts.includes("only running");
  const likely = possible.filter((each) => !isAlwaysThere(each) && !each.doubts.includes("unrelated"));
  // A routine step is the cure after all when a pass has no other explanation.
  const onlyRoutine = ended === "passed" && possible.every(isAlwaysThere);
  const left = onlyRoutine ? possible : likely;
  return countOf(partsIn(left)) <= MOST_PARTS ? left : [];
}

function choose(evidence: Evidence[], episode: Episode, at: number): Choice {
  const possible = evidence.filter(({ objection }) => !objection);
  // A conclusion has lost the facts that would tell its few parts apart.
  const asGiven = episode.given && countOf(partsIn(possible)) <= MOST_PARTS;
  const supported = bestSupported(possible);
  const chosen = asGiven ? possible : supported.length > 0 ? supported : fewChanged(possible, episode);
  const parts = evidence.flatMap((each, nth) => (chosen.includes(each) ? nth : []));
  return { episode: at, parts, firm: supported.length > 0 && !asGiven };
}

function resolved({ episode, parts, firm }: Choice, episodes: Episode[]): Advice {
  const whole = episodes[episode] as Episode;
  return { ...whole, parts: whole.parts.filter((_, nth) => parts.includes(nth)), firm };
}

/** The advice that episodes point to, then that of the others, for a failure to which it does not apply. */
export function advise(episodes: Episode[], error: ErrorFacts): Choice[] {
  const evidence = evidenceFor(episodes, error);
  const choices = evidence
    .map((all, at) => choose(all, episodes[at] as Episode, at))
    .filter(({ parts }) => parts.length > 0);
  /** Whether the error itself points to a step or a command, which no later episode has tried in vain. */
  function isEstablished({ episode, parts }: Choice): boolean {
    const inVain = episodes
      .slice(0, episode)
      .flatMap((later) => later.parts.filter((part) => part.inVain).map(keyOfPart));
    const pointsTo = ({ part, support }: Evidence): boolean =>
      part.kind !== "edit" && support.some((each) => each !== "recurs") && !inVain.includes(keyOfPart(part));
    return (evidence[episode] ?? []).some((each, nth) => parts.includes(nth) && pointsTo(each));
  }
  function displaces(choice: Choice): boolean {
    const { parts, ended, firm, given } = resolved(choice, episodes);
    if (parts.some((part) => part.kind === "move" || (part.kind === "step" && part.shape === "git pull"))) return false;
    // Steps and edits happen all the time, so some precede any error that goes by itself.
    return firm || !!given || (ended === "passed" && (parts.some(isOfCommand) || !choices.some(isEstablished)));
  }
  const latest = choices.find(displaces) ?? choices.find(isEstablished) ?? choices[0];
  if (!latest) return [];
  // Of episodes that agree, one that passed has the patch and the command that are known to be enough.
  const keysOf = (choice: Choice): string[] => resolved(choice, episodes).parts.map(keyOfPart);
  const isProven = (choice: Choice): boolean =>
    episodes[choice.episode]?.ended === "passed" &&
    !episodes[choice.episode]?.foreign &&
    sameItems(keysOf(choice), keysOf(latest));
  const first = choices.find(isProven) ?? latest;
  const isAlternative = (choice: Choice): boolean => {
    const { parts, foreign, firm } = resolved(choice, episodes);
    const isSound = firm || parts.every(({ kind }) => kind === "edit");
    return choice !== first && isSound && foreign === episodes[first.episode]?.foreign;
  };
  return [first, ...choices.filter(isAlternative)];
}

/** A scar with all that is derived from its episodes. */
export function withAdvice(scar: Omit<Scar, "advice" | "family" | "rules">): Scar {
  return { ...scar, advice: advise(scar.episodes, scar), family: familyOf(scar.error_line), rules: RULES_VERSION };
}

/** A scar's advice, a person's correction included, and then its alternatives. Empty while it has none. */
export function adviceOf({ advice, episodes, correction }: Scar): Advice[] {
  const derived = advice.map((choice) => resolved(choice, episodes));
  if (!correction || (!correction.kept && correction.steps.length === 0)) return derived;
  const base = correction.kept ?? derived[0] ?? (episodes[0] && { ...episodes[0], parts: [] });
  if (!base) return [];
  const added = correction.steps.map(keyOfPart);
  const others = base.parts.filter((part) => !added.includes(keyOfPart(part)));
  const units = [...new Set(others.map(unitOf))].slice(0, MOST_PARTS - added.length);
  return [
    { ...base, parts: [...others.filter((part) => units.includes(unitOf(part))), ...correction.steps], firm: true },
  ];
}

export function hasAdvice(scar: Scar): boolean {
  return adviceOf(scar).length > 0;
}

/** A part, what is known about it, and whether it is in the advice. */
export interface Verdict extends Evidence {
  advised: boolean;
  /** A person chose it. */
  corrected: boolean;
}

/** The verdict on each part of each episode, in their order. */
export function verdictsOf(scar: Scar): Verdict[][] {
  const advised = adviceOf(scar)[0]?.parts.map(keyOfPart) ?? [];
  const corrected = [...(scar.correction?.kept?.parts ?? []), ...(scar.correction?.steps ?? [])].map(keyOfPart);
  return evidenceFor(scar.episodes, scar).map((all) =>
    all.map((each) => ({
      ...each,
      advised: advised.includes(keyOfPart(each.part)),
      corrected: corrected.includes(keyOfPart(each.part)),
    })),
  );
}
