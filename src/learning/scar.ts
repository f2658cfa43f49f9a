import type { Cause } from "../reading/finding.ts";
import { adviceOf, advise, withAdvice } from "./advice.ts";
import { type Episode, keyOfPart } from "./episode.ts";
import { episodeOfFix, type Fix, isEmpty, summaryOf } from "./fix.ts";
import { knownError, type Lesson, newRecord, wasLearnedInside } from "./lessons.ts";
import { keys, type Scar } from "./records.ts";
import { withSuccess } from "./trust.ts";

const EPISODES_KEPT = 5;
const EARLIER_KEPT = 5;
/** With the rest of a record and the lines that it supersedes, 2,000 errors stay under 50 MB. */
const EPISODES_LIMIT = 19 * 1024;

/** A scar that holds only a conclusion, as store format 1 and shared lines do. */
export type FlatScar = Omit<Scar, "episodes" | "advice" | "family" | "rules" | "local" | "correction"> & Fix;

/** The scar whose episodes are this record's fix and each of its earlier ones. */
export function scarOfFlat(flat: FlatScar): Scar {
  const { fix_cmd, fix_edits, fix_steps, fix_moved, change, patch, patch_gap, portable, local_to, rewrite, ...rest } =
    flat;
  const local = local_to !== null;
  const earlier = flat.earlier.map((fix) =>
    episodeOfFix({ ...fix, local_to: local ? (fix.fix_edits[0] ?? null) : null }, { ...flat, ms: fix.ms }),
  );
  const episodes = isEmpty(flat) ? [] : [episodeOfFix(flat, flat), ...earlier];
  const mark = flat.origin === "own" ? {} : ({ foreign: true } as const);
  return withAdvice({ ...rest, local, episodes: episodes.map((episode) => ({ ...episode, ...mark })) });
}

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** An episode without the patches of all but these parts. */
function withoutPatches(episode: Episode, spared: number[]): Episode {
  const parts = episode.parts.map((part, nth) =>
    part.kind === "edit" && part.patch && !spared.includes(nth) ? { ...part, patch: "", gap: "cut" as const } : part,
  );
  return { ...episode, parts };
}

/** The latest episodes that there is room for. Patches go first, then the oldest episodes, and never the advice. */
export function bounded(all: Episode[], scar: Pick<Scar, "error_line" | "class" | "local" | "correction">): Episode[] {
  const choices = advise(all, scar);
  const sparedIn = (at: number): number[] => choices.find(({ episode }) => episode === at)?.parts ?? [];
  const advised = choices[0]?.episode ?? 0;
  const kept = new Map(all.entries());
  const oldestFirst = [...kept.keys()].reverse();
  const isOver = (): boolean => sizeOf([...kept.values()]) > EPISODES_LIMIT;
  const spare = oldestFirst.filter((at) => at !== advised && at !== 0);
  for (const at of spare) if (kept.size > EPISODES_KEPT) kept.delete(at);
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

function advisedKeys(scar: Scar | undefined): string[] {
  return (scar && adviceOf(scar)[0]?.parts.map(keyOfPart)) ?? [];
}

function contains({ parts }: Episode, advised: string[]): boolean {
  return (
    advised.every((key) => parts.some((part) => keyOfPart(part) === key)) &&
    parts.some((part) => !part.inVain && advised.includes(keyOfPart(part)))
  );
}

/** `earlier` once new advice has displaced this scar's. */
export function withDisplaced(old: Scar): Scar["earlier"] {
  const [advice] = adviceOf(old);
  const { successes, misses, ms } = old;
  const displaced = advice ? [{ ...summaryOf(advice), successes, misses, ms }] : [];
  return [...displaced, ...old.earlier].slice(0, EARLIER_KEPT);
}

/** The scar once one more episode of its error has ended. */
export function withEpisode(old: Scar | undefined, cause: Cause, episode: Episode, lesson: Lesson): Scar {
  if (old && wasLearnedInside(old, lesson)) return old;
  const fresh = { kind: "scar" as const, ...newRecord(keys.scar(cause.fp), lesson), note: null, earlier: [] };
  const facts = { ...fresh, ...old, ...knownError(cause), local: cause.local };
  const scar = withAdvice({ ...facts, episodes: bounded([episode, ...(old?.episodes ?? [])], facts) });
  const [before, after] = [advisedKeys(old), advisedKeys(scar)];
  // The advice is what it was, with no help from this episode.
  if (!old || (!contains(episode, after) && before.length > 0) || (after.length === 0 && old.note)) return scar;

  // A stranger's words stay labelled, whoever fixes the error next.
  const isOwn = !old.note && !adviceOf(scar)[0]?.foreign;
  const latest = {
    ...scar,
    shape: fresh.shape,
    failed_cmd: fresh.failed_cmd,
    origin: isOwn ? "own" : old.origin,
  } as const;
  if (before.some((key) => after.includes(key))) return withSuccess(latest, fresh, lesson.failed.ms);
  const successes = after.length > 0 ? scar.episodes.filter((each) => contains(each, after)).length : 1;
  const { ms, session, tree } = fresh;
  return { ...latest, ms, session, tree, successes, misses: 0, missed_in: [], earlier: withDisplaced(old) };
}
