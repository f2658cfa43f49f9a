import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Refusal } from "../../support/refusal.ts";
import { blankFix, type Fix } from "../fix/fix.ts";
import { countOf, isOfCommand, keyOfPart, kindOf } from "../fix/kinds.ts";
import type { Part, Step } from "../fix/part.ts";
import type { Correction, Scar } from "../records.ts";
import { adviceOf, advisedParts, MOST_PARTS } from "./advice.ts";
import { revised } from "./scar.ts";

/** What a person asks for. A part is named by its file, its variable or flag, or the start of its step. */
export interface Request {
  only: string[];
  drop: string[];
  steps: Step[];
}

function isNamedBy(name: string, part: Part): boolean {
  const plain = (text: string): string => text.replace(/^\.\//, "");
  const isName = (own: string): boolean =>
    part.kind === "edit" ? `/${own}`.endsWith(`/${plain(name)}`) : plain(own).startsWith(plain(name));
  return kindOf(part).names(part).some(isName);
}

/** The one part that a name stands for, in the first of these episodes that has any. */
function partNamed(name: string, episodes: Fix[], id: string): { part: Part; episode: Fix } {
  const quoted = `"${printable(name, 100)}"`;
  for (const episode of name.trim() === "" ? [] : episodes) {
    const found = episode.parts.filter((part) => isNamedBy(name, part));
    const exact = found.filter(
      (part) => kindOf(part).names(part).includes(name) && (part.kind !== "step" || part.cmd === name),
    );
    const [part, ...others] = exact.length > 0 ? exact.slice(0, 1) : found;
    if (others.length > 0)
      throw new Refusal(`${quoted} names ${others.length + 1} parts of scar ${id}; give more of it`);
    if (part) return { part, episode };
  }
  throw new Refusal(`scar ${id} has no part ${quoted}; \`${NAME} show ${id}\` lists its files, variables and steps`);
}

/** The scar as a person has corrected it. Refuses a request that names no part, or would leave nothing or too much. */
export function corrected(scar: Scar, { only, drop, steps }: Request): Scar {
  const before: Correction = scar.correction ?? { kept: null, dropped: [], steps: [] };
  // A scar that is only a note has no episode to hang a step on.
  const episodes = scar.episodes.length > 0 ? scar.episodes : [blankFix(scar)];
  const sources = [...adviceOf(scar).slice(0, 1), ...episodes];
  const chosen = only.map((name) => partNamed(name, sources, scar.id));
  const dropped = drop.map((name) => keyOfPart(partNamed(name, sources, scar.id).part));
  const wanted = [...chosen.map(({ part }) => part), ...steps].map(keyOfPart);
  if (wanted.some((key) => dropped.includes(key))) throw new Refusal("a part cannot be both kept and dropped");

  const stays = (part: Part): boolean => !dropped.includes(keyOfPart(part));
  const distinct = <Some extends Part>(parts: Some[]): Some[] => [
    ...new Map(parts.map((part) => [keyOfPart(part), part])).values(),
  ];
  // The words of a command come from the episode that had them.
  const base = (chosen.find(({ part }) => isOfCommand(part)) ?? chosen[0])?.episode ?? before.kept;
  const parts = chosen.length > 0 ? chosen.map(({ part: { inVain: _, ...part } }) => part) : (before.kept?.parts ?? []);
  const correction: Correction = {
    kept: base && { ...base, parts: distinct(parts.filter(stays)) },
    dropped: [...new Set([...before.dropped.filter((key) => !wanted.includes(key)), ...dropped])],
    steps: distinct([...(chosen.length > 0 ? [] : before.steps.filter(stays)), ...steps]),
  };
  if (countOf([...(correction.kept?.parts ?? []), ...correction.steps]) > MOST_PARTS)
    throw new Refusal(`a hint names at most ${MOST_PARTS} parts; put the others in a note, or join steps with &&`);

  const result = revised(scar, { ...scar, episodes, correction });
  const wouldSay = advisedParts(scar).length + only.length + steps.length > 0;
  if (advisedParts(result).length === 0 && wouldSay && !scar.note)
    throw new Refusal(`that would leave scar ${scar.id} with no advice; \`${NAME} forget ${scar.id}\` removes it`);
  return result;
}
