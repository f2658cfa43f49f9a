import { hash64 } from "../../support/hash.ts";
import { keyOfPart, kindOf } from "../fix/kinds.ts";
import type { Part } from "../fix/part.ts";

/** How an error points to a part. A file is only `traced` if the output lists it, or its edit has the error's subject. */
export type Pointer = "recommended" | "remedy" | "named" | "traced";

/** How often an error went with a part, stayed in spite of it, and went without it. */
export interface TrackRecord {
  worked: number;
  stayed: number;
  passedOver: number;
}

/** The record of each part of an error's episodes, by a hash of its key. It outlasts the episodes. */
export type Track = Record<string, TrackRecord>;

const NO_RECORD: TrackRecord = { worked: 0, stayed: 0, passedOver: 0 };
/** An error often has a second cure, so going without a part says little against it. */
const PASSING_OVER = 0.25;
const RECORDS_KEPT = 40;

export function idOf(part: Part): string {
  return hash64(keyOfPart(part)).slice(0, 8);
}

/** A part that nothing has counted, such as a person's own step, has worked once. */
export function recordOf(part: Part, track: Track): TrackRecord {
  return track[idOf(part)] ?? { ...NO_RECORD, worked: 1 };
}

/** The one measure by which parts are ranked. A pointer counts like one more cure, but a trace lists its files whatever the cure. */
export function worthOf(part: Part, pointer: Pointer | undefined, track: Track): number {
  const { worked, stayed, passedOver } = recordOf(part, track);
  const pointed = pointer === "traced" ? 0.5 : Number(!!pointer);
  return kindOf(part).weight * (worked + pointed) - stayed - PASSING_OVER * passedOver;
}

export function withCount(track: Track, parts: Part[], count: keyof TrackRecord, more = 1): Track {
  const records = parts.map(idOf).map((id) => [id, track[id] ?? NO_RECORD] as const);
  return { ...track, ...Object.fromEntries(records.map(([id, old]) => [id, { ...old, [count]: old[count] + more }])) };
}

/** The records once the error has gone beside these parts. Those that are `counted` have had their due already. */
export function withEnding(track: Track, parts: Part[], counted: Part[] = []): Track {
  const [present, done] = [parts.map(idOf), counted.map(idOf)];
  // On another branch, an error goes whatever would have cured it here.
  const hasMoved = parts.some(({ kind }) => kind === "move");
  const passedOver = Object.entries(track)
    .map(
      ([id, old]) => [id, hasMoved || present.includes(id) ? old : { ...old, passedOver: old.passedOver + 1 }] as const,
    )
    .sort(([, a], [, b]) => b.worked - a.worked || a.passedOver - b.passedOver)
    .slice(0, RECORDS_KEPT);
  const fresh = Object.groupBy(
    parts.filter((part) => !done.includes(idOf(part))),
    ({ inVain }) => (inVain ? "stayed" : "worked"),
  );
  return withCount(
    withCount(Object.fromEntries(passedOver), fresh.worked ?? [], "worked"),
    fresh.stayed ?? [],
    "stayed",
  );
}

export function addedUp(one: Track, other: Track): Track {
  const sums = Object.entries(other).map(([id, { worked, stayed, passedOver }]) => {
    const own = one[id] ?? NO_RECORD;
    return [id, { worked: own.worked + worked, stayed: own.stayed + stayed, passedOver: own.passedOver + passedOver }];
  });
  return { ...one, ...Object.fromEntries(sums) };
}
