import { sameItems } from "../fix/change.ts";
import type { Episode, Fix } from "../fix/fix.ts";
import { countOf, keyOfPart, kindOf, unitOf } from "../fix/kinds.ts";
import { type Part, partsOfKind } from "../fix/part.ts";
import type { Choice, Scar } from "../records.ts";
import { type ErrorFacts, type Evidence, evidenceIn, isGitsOwn } from "./evidence.ts";
import { familyOf, MISPLACED } from "./subject.ts";
import { recordOf, type Track, worthOf } from "./track-record.ts";

/** Raise this whenever the same episodes would give other advice. Stored advice is then derived again. */
export const RULES_VERSION = 2;
export const MOST_PARTS = 3;

/** An episode with only the parts that mattered. */
export interface Advice extends Fix, Pick<Choice, "earned"> {}

type Facts = ErrorFacts & { track: Track };

function partsIn(evidence: Evidence[]): Part[] {
  return evidence.map(({ part }) => part);
}

function worthIn({ track }: Facts): (evidence: Evidence) => number {
  return ({ part, pointer }) => worthOf(part, pointer, track);
}

/** Nothing gets credit beside an edit that the error points to. A routine step gets none beside any such part or any edit, or among many. */
function needsPointer({ doubt }: Evidence, others: Evidence[]): boolean {
  const pointed = partsIn(others.filter(({ pointer }) => pointer));
  if (doubt === "routine")
    return pointed.length > 0 || others.length > MOST_PARTS || others.some(({ part }) => part.kind === "edit");
  return doubt === "destroys" || doubt === "aside" || partsOfKind(pointed, "edit").length > 0;
}

/** A doubtful part must also have been there every time. */
function hasWorkedTwice({ part, doubt }: Evidence, track: Track): boolean {
  const { worked, stayed, passedOver } = recordOf(part, track);
  return worked - stayed >= 2 && passedOver < (doubt ? 1 : worked);
}

/** Beside a step that answers the error, one that only has its word is what came next: `tsc -p .` after `npm ci`. */
function isOutranked({ part, pointer }: Evidence, others: Evidence[]): boolean {
  const answers = (other: Evidence): boolean => other.pointer === "remedy" || other.pointer === "recommended";
  return part.kind === "step" && pointer === "named" && others.some(answers);
}

/** The parts that the error points to or that have worked twice, if they are worth at least half of the best. */
function earnedParts(possible: Evidence[], { unlisted }: Episode, facts: Facts): Evidence[] {
  const worth = worthIn(facts);
  const earned = possible
    .filter((each) => each.pointer || (!unlisted && !needsPointer(each, possible) && hasWorkedTwice(each, facts.track)))
    .filter((each, _, all) => !isOutranked(each, all))
    .sort((a, b) => worth(b) - worth(a));
  const leading = earned.filter((each) => each === earned[0] || 2 * worth(each) >= Math.max(...earned.map(worth)));
  // Evidence that fits many parts, like a word that is in all of them, does not tell them apart.
  return countOf(partsIn(leading)) > MOST_PARTS ? [] : leading;
}

/** A routine step is the cure after all when a pass has no other explanation. Had git's changed a file, that would be one. */
function isLoneRoutine([first, ...others]: Evidence[], episode: Episode): boolean {
  const isGits = first?.part.kind === "step" && isGitsOwn(first.part, episode);
  return episode.ended === "passed" && first?.doubt === "routine" && others.length === 0 && !isGits;
}

/** All that changed: one part, or up to three if the job then passed. */
function allThatChanged(possible: Evidence[], episode: Episode): Evidence[] {
  const { unlisted, ended } = episode;
  if (unlisted || possible.some(({ doubt }) => doubt === "destroys")) return [];
  const likely = isLoneRoutine(possible, episode) ? possible : possible.filter(({ doubt }) => !doubt);
  return countOf(partsIn(likely)) <= (ended === "passed" ? MOST_PARTS : 1) ? likely : [];
}

/** The parts of an episode that may speak, and whether they have earned it by more than being all that changed. */
function speakersIn(evidence: Evidence[], episode: Episode, facts: Facts): [Evidence[], earned: boolean] {
  const possible = evidence.filter(({ objection }) => !objection);
  // An imported or migrated fix has no episode behind it, so all its parts count.
  if (episode.given && countOf(partsIn(possible)) <= MOST_PARTS) return [possible, !!episode.given.earned];
  const earned = earnedParts(possible, episode, facts);
  if (earned.length > 0) return [earned, true];
  // `#include` may look like a comment. If nothing else changed, twice, it was none.
  const onlyCosmetic = evidence.every(({ objection }) => objection === "cosmetic");
  if (onlyCosmetic && evidence.length <= MOST_PARTS)
    return [evidence.filter((each) => hasWorkedTwice(each, facts.track)), false];
  return [allThatChanged(possible, episode), false];
}

/** Advice that is passed over again and again falls silent. Advice that fails is degraded instead, and stays on show. */
function isPassedOver({ part, pointer }: Evidence, { track }: Facts): boolean {
  return worthOf(part, pointer, track) + recordOf(part, track).stayed <= 0;
}

/** A guess falls once the error has gone with another change in its place, or with two if it was the only change. */
function hasRivals(guess: Part[], own: Episode, episodes: Episode[], { track }: Facts): boolean {
  const [keys, edits] = [guess.map(keyOfPart), partsOfKind(guess, "edit")];
  // A patch is checked against its file instead. And much that a command cures can also be mended by hand.
  if (edits.length === guess.length || guess.some((part) => recordOf(part, track).worked > 1)) return false;
  const isOther = (part: Part): boolean =>
    (kindOf(part).weight === 1 || edits.length > 0) && recordOf(part, track).stayed === 0;
  const rivals = episodes.filter(
    ({ parts, given }) => !given && parts.some(isOther) && !parts.some((part) => keys.includes(keyOfPart(part))),
  );
  const wasOnlyChange = own.ended === "passed" && countOf(own.parts.filter(({ inVain }) => !inVain)) === 1;
  return rivals.length >= (wasOnlyChange ? 2 : 1);
}

function resolved({ episode, parts, earned }: Choice, episodes: Episode[]): Advice {
  const { unlisted: _unlisted, flaky: _flaky, ...whole } = episodes[episode] as Episode;
  return { ...whole, parts: whole.parts.filter((_, nth) => parts.includes(nth)), earned };
}

/** The fix with the best record, whichever episode is newest. Then others, for a failure to which it does not apply. */
export function advise(episodes: Episode[], facts: Facts): Choice[] {
  const candidates = episodes.flatMap((episode, at) => {
    const evidence = evidenceIn(episode, facts);
    const [speakers, earned] = speakersIn(evidence, episode, facts);
    if (speakers.every((each) => isPassedOver(each, facts))) return [];
    if (!earned && !episode.given && hasRivals(partsIn(speakers), episode, episodes, facts)) return [];
    // A stranger's fix has not been seen to answer the error.
    const worths = speakers.map(({ part, pointer }) =>
      worthOf(part, episode.foreign ? undefined : pointer, facts.track),
    );
    const parts = evidence.flatMap((each, nth) => (speakers.includes(each) ? nth : []));
    // Of equal fixes, one that passed here has the patch and the command that are known to be enough.
    const rank = [Math.max(...worths), parts.length, Number(episode.ended === "passed" && !episode.foreign)];
    return { choice: { episode: at, parts, earned }, rank, episode, keys: partsIn(speakers).map(keyOfPart), speakers };
  });
  const ranked = candidates.sort((a, b) => b.rank.map((each, nth) => each - (a.rank[nth] ?? 0)).find(Boolean) ?? 0);
  return ranked
    .filter(({ choice, episode, keys, speakers }, nth) => {
      // Another patch to the same file is another fix.
      const isEdit = speakers.every(({ part }) => kindOf(part).weight < 1);
      const isNews = !ranked.slice(0, nth).some((better) => sameItems(better.keys, keys));
      const isTried = choice.earned || (episode.given && episode.foreign);
      return nth === 0 || (isTried && (isEdit || isNews) && episode.foreign === ranked[0]?.episode.foreign);
    })
    .map(({ choice }) => choice);
}

/** A scar with all that is derived from its episodes and their track records. */
export function withAdvice(scar: Omit<Scar, "advice" | "family" | "rules">): Scar {
  const advice = advise(scar.episodes, scar);
  const [part] = advice[0] ? resolved(advice[0], scar.episodes).parts : [];
  const family = part?.kind === "directory" && part.named ? MISPLACED : familyOf(scar.error_line);
  return { ...scar, advice, family, rules: RULES_VERSION };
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
    { ...base, parts: [...others.filter((part) => units.includes(unitOf(part))), ...correction.steps], earned: true },
  ];
}

export function hasAdvice(scar: Scar): boolean {
  return adviceOf(scar).length > 0;
}

export function advisedParts(scar: Scar): Part[] {
  return adviceOf(scar)[0]?.parts ?? [];
}

/** What mattered. A record that came as a conclusion keeps it, spoken or not, until it has an episode of its own. */
export function fixOf(scar: Scar): Fix | undefined {
  const [latest] = scar.episodes;
  return latest?.given && !scar.correction ? latest : adviceOf(scar)[0];
}
