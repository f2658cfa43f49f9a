import type { Cause } from "../../reading/finding.ts";
import { hash64 } from "../../support/hash.ts";
import { type Episode, summaryOf } from "../fix/fix.ts";
import { keyOfPart } from "../fix/kinds.ts";
import type { Part } from "../fix/part.ts";
import { keys, type MemoryRecord, type Scar } from "../records.ts";
import { adviceOf, advise, advisedParts, withAdvice } from "./advice.ts";
import { knownError, type Lesson, newRecord, wasLearnedInside } from "./lessons.ts";
import { addedUp, recordOf, withCount, withEnding } from "./track-record.ts";
import { wasCounted } from "./trust.ts";

const KEPT = { episodes: 5, earlier: 5, sessions: 20, successors: 5 };
/** With the rest of a record and the lines that it supersedes, 2,000 errors stay under 50 MB. */
const EPISODES_LIMIT = 17 * 1024;

type Underived = Omit<Scar, "advice" | "family" | "rules">;

/** An episode without the patches of all but these parts. */
function withoutPatches(episode: Episode, spared: number[]): Episode {
  const parts = episode.parts.map((part, nth) =>
    part.kind === "edit" && part.patch && !spared.includes(nth) ? { ...part, patch: "", gap: "cut" as const } : part,
  );
  return { ...episode, parts };
}

/** The latest episodes that there is room for. Patches go first, then the oldest episodes, and never the advice. */
export function bounded(scar: Underived): Episode[] {
  const all = scar.episodes;
  const choices = advise(all, scar);
  const sparedIn = (at: number): number[] => choices.find(({ episode }) => episode === at)?.parts ?? [];
  const advised = choices[0]?.episode ?? 0;
  const kept = new Map(all.entries());
  const oldestFirst = [...kept.keys()].reverse();
  const isOver = (): boolean => Buffer.byteLength(JSON.stringify([...kept.values()])) > EPISODES_LIMIT;
  const spare = oldestFirst.filter((at) => at !== advised && at !== 0);
  for (const at of spare) if (kept.size > KEPT.episodes) kept.delete(at);
  for (const at of oldestFirst)
    if (kept.has(at) && isOver()) kept.set(at, withoutPatches(all[at] as Episode, sparedIn(at)));
  for (const at of advised === 0 ? spare : [...spare, 0]) if (isOver()) kept.delete(at);
  const last = kept.get(advised);
  if (last && isOver()) {
    const parts = last.parts.filter((_, nth) => sparedIn(advised).includes(nth));
    kept.set(advised, { ...last, parts, unlisted: (last.unlisted ?? 0) + last.parts.length - parts.length });
  }
  return [...kept.values()];
}

/** A scar that came without track records. Its episodes give them, and its own counts are those of its advice. */
export function withTrackOfEpisodes(scar: Omit<Underived, "track">, counted?: Part[]): Scar {
  const seen = scar.episodes.reduceRight((track, { parts }) => withEnding(track, parts), {});
  const track = (counted ?? advisedParts(withAdvice({ ...scar, track: seen }))).reduce((all, part) => {
    const { worked, stayed } = recordOf(part, all);
    return withCount(withCount(all, [part], "worked", scar.successes - worked), [part], "stayed", scar.misses - stayed);
  }, seen);
  return withAdvice({ ...scar, track });
}

/** A changed scar with its advice derived again. Its counts are those of its advice, and what it displaced is listed. */
export function revised(old: Scar | undefined, changed: Underived): Scar {
  const derived = withAdvice(changed);
  // Once the user's own fix has missed, a stranger's may be the best again.
  const isTheirs = derived.origin === "own" && adviceOf(derived)[0]?.foreign;
  const scar: Scar = isTheirs ? { ...derived, origin: "shared" } : derived;
  const parts = advisedParts(scar);
  const [best] = parts.map((part) => recordOf(part, scar.track)).sort((a, b) => b.worked - a.worked);
  const standing = best && { successes: Math.max(1, best.worked), misses: best.stayed };
  const [before] = old ? adviceOf(old) : [];
  if (!old || !before || before.parts.some((part) => parts.map(keyOfPart).includes(keyOfPart(part))))
    return { ...scar, ...standing };
  const displaced = { ...summaryOf(before), successes: old.successes, misses: old.misses, ms: old.ms };
  return { ...scar, ...standing, missed_in: [], earlier: [displaced, ...old.earlier].slice(0, KEPT.earlier) };
}

/** A record whose counts have changed. For a scar, they are those of these parts, or else of its advice. */
export function recounted<Some extends MemoryRecord>(old: Some, next: Some, parts?: Part[]): Some {
  if (old === next || old.kind !== "scar" || next.kind !== "scar") return next;
  const counted = parts ?? advisedParts(old);
  const worked = withCount(old.track, counted, "worked", next.successes - old.successes);
  return revised(old, { ...next, track: withCount(worked, counted, "stayed", next.misses - old.misses) }) as Some;
}

/** The scar once its error has shown in a session. In how many it has tells how likely it is to come back. */
export function metIn<Some extends Pick<Scar, "met_in">>(scar: Some, session: string): Some {
  const [name, known] = [hash64(session).slice(0, 6), scar.met_in ?? []];
  return known.includes(name) ? scar : { ...scar, met_in: [...known, name].slice(-KEPT.sessions) };
}

/** The scar once its error has gone with nothing changed. */
export function withRerun(old: Scar): Scar {
  return revised(old, { ...old, track: withEnding(old.track, []) });
}

/** A scar's episodes, each with the wording that its error had, where that is not `line`. */
function episodesBefore({ episodes, error_line }: Scar, line: string): Episode[] {
  return error_line === line
    ? episodes
    : episodes.map((each) => ({ ...each, failed: { line: error_line, ...each.failed } }));
}

/** The scar once one more episode of its error has ended. `next` is the error that it gave way to. */
export function withEpisode(old: Scar | undefined, cause: Cause, episode: Episode, lesson: Lesson, next?: Cause): Scar {
  if (old && wasLearnedInside(old, lesson)) return old;
  const fresh = { kind: "scar" as const, ...newRecord(keys.scar(cause.fp), lesson), note: null, earlier: [] };
  // Advice that was followed in vain has had its miss, and `borg outcome` may have told of this success.
  const advised = old ? advisedParts(old).map(keyOfPart) : [];
  const wasTold = old && wasCounted(old, fresh, lesson.failed.ms);
  const counted = episode.parts.filter((part) => advised.includes(keyOfPart(part)) && (part.inVain || wasTold));
  const changed = {
    ...fresh,
    ...metIn<Partial<Scar>>(old ?? {}, lesson.failed.session),
    ...knownError(cause),
    local: cause.local,
    episodes: [episode, ...(old ? episodesBefore(old, cause.line) : [])],
    track: withEnding(old?.track ?? {}, episode.parts, counted),
    gave_way_to: [...new Set([...(next ? [next.fp] : []), ...(old?.gave_way_to ?? [])])].slice(0, KEPT.successors),
  };
  const scar = revised(old, { ...changed, episodes: bounded(changed) });
  const [advice] = adviceOf(scar);
  const cures = episode.parts.filter(({ inVain }) => !inVain).map(keyOfPart);
  if (!old || (advice ? !advice.parts.some((part) => cures.includes(keyOfPart(part))) : old.note)) return scar;
  const { shape, failed_cmd, ms, session, tree } = fresh;
  // A stranger's words stay labelled, whoever fixes the error next.
  const origin = (old.note && !old.own_note) || advice?.foreign ? old.origin : "own";
  return { ...scar, shape, failed_cmd, ms, session, tree, origin, unneeded_in: [] };
}

/** One scar for two errors that a better fingerprinter takes for one. It has the episodes, records and notes of both. */
export function merged(later: Scar, earlier: Scar): Scar {
  const note = [...new Set([later.note, earlier.note])].filter(Boolean).join("; ") || null;
  const episodes = [...later.episodes, ...episodesBefore(earlier, later.error_line)].sort((a, b) => b.ms - a.ms);
  const both = { ...earlier, ...later, note, episodes, track: addedUp(later.track, earlier.track) };
  return revised(undefined, { ...both, episodes: bounded(both) });
}
