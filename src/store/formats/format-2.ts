import { flagName, typedWords, unquoted } from "../../command/words.ts";
import { withTrackOfEpisodes } from "../../learning/advice/scar.ts";
import { spansBetween } from "../../learning/episodes/differences.ts";
import type { Change } from "../../learning/fix/change.ts";
import type { Episode, Retry } from "../../learning/fix/fix.ts";
import { keyOfPart } from "../../learning/fix/kinds.ts";
import type { Part, Rewrite } from "../../learning/fix/part.ts";
import type { Correction, Scar } from "../../learning/records.ts";

/** A failed command's words and those of the one that worked. */
export interface WordLists {
  from: string[];
  to: string[];
}

/** Format 2 had three kinds of part for what is now a rewrite, and kept the words with the retry. */
type WordsPart = { inVain?: true } & (
  | { kind: "flag"; flag: string; dropped?: true }
  | { kind: "launcher"; to: string }
  | { kind: "replacement"; because: string | null; dropped: string[]; added: string[] }
);

export interface OldEpisode extends Omit<Episode, "parts" | "retry"> {
  parts: (Part | WordsPart)[];
  retry: Omit<Retry, "dir"> & { change?: Omit<Change, "settings"> | null; rewrite?: WordLists };
}

export type OldScar = Omit<Scar, "episodes" | "track" | "correction"> & {
  episodes: OldEpisode[];
  correction?: Omit<Correction, "kept"> & { kept: OldEpisode | null };
};

/** The rewrites that make one list of words of the other. Variables in front are parts of their own. */
export function rewritesOf(lists: WordLists, named: boolean): Rewrite[] {
  const [before = [], after = []] = [lists.from, lists.to].map((words) =>
    words.slice(
      Math.max(
        0,
        words.findIndex((word) => !/^\w+=/.test(word)),
      ),
    ),
  );
  return spansBetween(before, after).map(({ at, ...span }) => {
    const [from, to] = [span.from.map((nth) => before[nth] ?? ""), span.to.map((nth) => after[nth] ?? "")];
    const how = from.length === 1 && unquoted(to.join(" ")) === from[0] ? ({ how: "quoted" } as const) : {};
    return {
      kind: "rewrite",
      from,
      to,
      ...(from.length > 0 ? how : { after: before[at - 1] ?? "" }),
      ...(named ? { named } : {}),
    };
  });
}

function isOfWords(part: Part | WordsPart): part is WordsPart {
  return part.kind === "flag" || part.kind === "launcher" || part.kind === "replacement";
}

function episodeOf({ parts, retry: { change, rewrite, ...retry }, ...episode }: OldEpisode): Episode {
  const old = parts.filter(isOfWords);
  const lists = rewrite ?? { from: typedWords(episode.failed.cmd), to: typedWords(retry.prefix + retry.text) };
  const named = old.some((part) => part.kind === "replacement" && part.because === "named");
  const inVain = old.every((part) => part.inVain) ? ({ inVain: true } as const) : {};
  const found = rewritesOf(lists, named);
  const rewrites = old.length === 0 ? [] : found.length > 0 ? found : [{ kind: "rewrite" as const, ...lists }];
  return {
    ...episode,
    retry: { ...retry, dir: change?.to.dir ?? episode.failed.dir },
    parts: [
      ...rewrites.map((part) => ({ ...part, ...inVain })),
      ...parts.filter((part): part is Part => !isOfWords(part)),
    ],
  };
}

/** What a person had dropped of a command's words stays dropped under today's keys. */
function correctionOf({ kept, dropped, steps }: NonNullable<OldScar["correction"]>, episodes: Episode[]): Correction {
  const words = dropped
    .filter((key) => /^(?:flag|without|launcher|replacement) /.test(key))
    .flatMap((key) => key.split(/[ =]/).slice(1));
  const rewrites = episodes
    .flatMap(({ parts }) => parts)
    .filter(
      (part) => part.kind === "rewrite" && [...part.from, ...part.to].some((word) => words.includes(flagName(word))),
    );
  return { kept: kept && episodeOf(kept), dropped: [...dropped, ...rewrites.map(keyOfPart)], steps };
}

/** A scar of format 2. Its counts go to the advice that they were kept for, and its advice is derived again. */
export function scarOfFormat2({ episodes: old, correction, advice, ...rest }: OldScar): Scar {
  const episodes = old.map(episodeOf);
  const [{ episode = 0, parts = [] } = {}] = advice;
  const chosen = old[episode]?.parts.filter((_, nth) => parts.includes(nth));
  const counted = chosen?.length ? episodeOf({ ...(old[episode] as OldEpisode), parts: chosen }).parts : undefined;
  const scar = { ...rest, episodes, ...(correction ? { correction: correctionOf(correction, episodes) } : {}) };
  return withTrackOfEpisodes(scar, correction ? undefined : counted);
}
