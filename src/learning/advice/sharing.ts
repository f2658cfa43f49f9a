import { hash64 } from "../../support/hash.ts";
import { sameItems } from "../fix/change.ts";
import { type Fix, retryText } from "../fix/fix.ts";
import { isOfCommand, keyOfPart } from "../fix/kinds.ts";
import type { Part } from "../fix/part.ts";
import type { MemoryRecord, Scar } from "../records.ts";
import { adviceOf, advisedParts, hasAdvice, withAdvice } from "./advice.ts";
import { recordOf } from "./track-record.ts";

/** Another patch to the same file is another fix. */
function wordsOf(part: Part): string {
  return keyOfPart(part) + (part.kind === "edit" ? part.patch : "");
}

export function printOfNote(note: string): string {
  return hash64(note).slice(0, 8);
}

export function printOfFix(fix: Fix): string {
  // A stranger can change a command's text and leave its parts as they were.
  return printOfNote([...fix.parts.map(wordsOf), fix.parts.some(isOfCommand) ? retryText(fix) : ""].join("\n"));
}

/** Whether two fixes have a part in common, so that one is another day's account of the other. */
export function overlap(a: Fix, b: Fix): boolean {
  return a.parts.some((part) => b.parts.map(wordsOf).includes(wordsOf(part)));
}

/** Whether a shared fix says all that another would. One from an earlier release lacks its folders and its job. */
export function standsFor(shared: Fix, fix: Fix): boolean {
  const whole = (part: Part): string => wordsOf(part) + (part.kind === "step" ? ` ${part.dir} ${part.service}` : "");
  return !!shared.retry.work === !!fix.retry.work && sameItems(shared.parts.map(whole), fix.parts.map(whole));
}

/** A shared record is copied here to count its misses, or to take a note. Its fix is still the file's. */
function isCopy(own: MemoryRecord): boolean {
  if (own.origin !== "shared") return false;
  const isOnlyNoted = own.kind === "scar" && !!own.own_note && !own.correction && own.successes === 1;
  return own.tree === "" || (isOnlyNoted && own.episodes.every(({ foreign }) => foreign));
}

function saysTheSame(own: MemoryRecord, theirs: MemoryRecord | undefined): boolean {
  if (own.kind !== "scar" || theirs?.kind !== "scar")
    return own.kind === "protocol" && theirs?.kind === "protocol" && own.cmd === theirs.cmd;
  // The copies that earlier releases made have the line's note.
  const keepsNote = !own.note || own.own_note || theirs.note?.includes(own.note);
  return !!keepsNote && sameItems(own.episodes.map(printOfFix), theirs.episodes.map(printOfFix));
}

/** A copy lapses when its line is changed or withdrawn. */
export function hasLapsed(own: MemoryRecord, shared: () => MemoryRecord | undefined): boolean {
  return isCopy(own) && !saysTheSame(own, shared());
}

/** What still holds of a stored record: all of it, or of a lapsed copy the user's note. */
function holding<Some extends MemoryRecord>(own: Some | undefined, theirs: Some | undefined): Some | undefined {
  if (!own || !hasLapsed(own, () => theirs)) return own;
  if (own.kind !== "scar" || !own.own_note || !(own.note || own.published)) return undefined;
  return withAdvice({ ...own, origin: "own", episodes: [], track: {}, misses: 0, missed_in: [] }) as Some;
}

/** The record whose count is to change: the stored one, or else a copy of the shared one. Notes stay in the file. */
export function counting<Some extends MemoryRecord>(stored: Some | undefined, seen: Some): Some {
  const own = holding(stored, seen);
  if (seen.kind !== "scar" || seen.origin !== "shared") return own ?? seen;
  const mine = own as Scar | undefined;
  if (mine && (mine.episodes.length > 0 || seen.episodes.length === 0)) return mine as Some;
  const { notes: _notes, ...copy } = seen;
  const { note = null, tree = "", published } = mine ?? {};
  return { ...copy, note, tree, ...(mine && { own_note: true }), ...(published && { published }) } as Some;
}

/** The user's note, and then those of colleagues. */
function withNotes(scar: Scar, own: Scar, { notes = [] }: Scar): Scar {
  const others = notes.filter((note) => !own.note?.includes(note) && !own.published?.includes(printOfNote(note)));
  const label = scar.origin === "own" && others.length > 0 ? "shared: " : "";
  return { ...scar, note: [own.note, label + others.join("; ")].filter(Boolean).join("; ") || null };
}

/** A shared scar with the fixes that are news to its reader: not their own advice, nor what they have moved on from. */
function newsIn(theirs: Scar, own: Scar): Scar {
  const keysOf = ({ parts }: Fix): string[] => parts.map(keyOfPart);
  const isKnown = (fix: Fix): boolean =>
    [...adviceOf(own).slice(0, 1), ...(own.ms < fix.ms ? [] : own.episodes)].some((each) =>
      sameItems(keysOf(each), keysOf(fix)),
    );
  const episodes = theirs.episodes.filter((fix) => !hasAdvice(own) || !isKnown(fix));
  return episodes.length === theirs.episodes.length ? theirs : withAdvice({ ...theirs, episodes });
}

/** What is known of one error, from the memory and the shared file: the scars to try, in order, each with every note. */
export function together(stored: Scar | undefined, theirs: Scar | undefined): Scar[] {
  const own = holding(stored, theirs);
  if (!own || !theirs) return [own ?? theirs ?? []].flat();
  const mine = withNotes(own, own, theirs);
  const news = newsIn(theirs, own);
  if (!hasAdvice(news) || isCopy(own)) return [mine];
  // Its misses here are counted in the user's own scar.
  const misses = Math.max(...advisedParts(news).map((part) => recordOf(part, own.track).stayed));
  const other = withNotes({ ...news, id: own.id, misses, missed_in: own.missed_in }, own, theirs);
  return hasAdvice(own) ? [mine, other] : [other, mine];
}

/** The same for any record, as one. */
export function asOne(stored: MemoryRecord, theirs: MemoryRecord | undefined): MemoryRecord | undefined {
  if (stored.kind === "scar") return together(stored, theirs as Scar | undefined)[0];
  return holding(stored, theirs) ?? theirs;
}

/** The names under which a scar is suggested once, and each fix of it is shared once. */
export function occasionsOf(scar: Scar): { suggested: string; shared: string } {
  const suggested = `share ${scar.id}`;
  return { suggested, shared: `${suggested} ${advisedParts(scar).map(keyOfPart).join("\n")}` };
}
