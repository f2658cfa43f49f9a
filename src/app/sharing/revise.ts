import { overlap, printOfFix, printOfNote, standsFor } from "../../learning/advice/sharing.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import { keyOf, type Listed, type Scar } from "../../learning/records.ts";
import type { Draft } from "../../store/sharing/draft.ts";
import { concluded, sharedProtocol, sharedScar } from "../../store/sharing/outgoing.ts";
import { contentsOf, distinctFixes, latestFirst } from "../../store/sharing/shared-line.ts";
import type { DiskContext } from "../disk-context.ts";
import { committedLines } from "./git.ts";
import type { Offer } from "./offer.ts";

/** What sharing one record comes to. */
export interface Revision extends Offer {
  /** `same`: the file says it already. `none`: there is nothing to write. */
  outcome: "written" | "same" | "withdrawn" | "none";
  line?: string;
  /** The hashes of the fix and the note that the user has added to the file. */
  published: string[];
}

function written(offer: Offer, line: string | undefined, published: string[]): Revision {
  return { ...offer, outcome: line ? "written" : "same", ...(line && { line }), published };
}

/** The user's fix and note join their colleagues', in place of those that the user shared before. */
function reviseScar(draft: Draft, offer: Offer, scar: Scar, context: DiskContext): Revision {
  const key = keyOf(scar);
  const lines = latestFirst(draft.linesOf(key));
  const old = contentsOf(lines);
  const wasMine = (print: string): boolean => !!scar.published?.includes(print);
  // Someone who has only used a shared fix leaves its line alone.
  const same = old.fixes.find((other) => offer.fix && standsFor(other, offer.fix));
  const fix = same ? undefined : offer.fix;
  const isReplaced = (other: Fix): boolean =>
    other !== same && !!offer.fix && (wasMine(printOfFix(other)) || (!!fix && overlap(fix, other)));
  const kept = old.fixes.filter((other) => !isReplaced(other)).map(concluded);
  const fixes = distinctFixes(fix ? [fix, ...kept] : kept);
  const others = old.notes.filter((note) => note === scar.note || !wasMine(printOfNote(note)));
  const notes = [...new Set([...(scar.note && !others.includes(scar.note) ? [scar.note] : []), ...others])];
  if (fixes.length + notes.length === 0) {
    if (lines.length > 0) draft.withdraw(key, committedLines(context));
    return { ...offer, outcome: lines.length > 0 ? "withdrawn" : "none", published: [] };
  }
  const theirs = lines.map(({ record }) => record as Scar);
  const all = [scar, ...theirs];
  const union = (pick: (each: Scar) => string[] | undefined): string[] =>
    [...new Set(all.flatMap((each) => pick(each) ?? []))].sort();
  const unseen = union((each) => each.unseen);
  const merged: Scar = {
    ...scar,
    ...(!fix && theirs[0] && { shape: theirs[0].shape, failed_cmd: theirs[0].failed_cmd }),
    ...lines[0]?.error,
    ms: Math.max(...all.map(({ ms }) => ms)),
    gave_way_to: union((each) => each.gave_way_to),
    ...(all.some(({ recurs }) => recurs) && { recurs: true }),
    ...(unseen.length > 0 && { unseen }),
  };
  const known = [...old.fixes.map(printOfFix), ...old.notes.map(printOfNote)];
  const mine = [fix && printOfFix(fix), scar.note && printOfNote(scar.note)].flatMap((print) => print || []);
  const line = draft.put(key, sharedScar(merged, fixes, notes, context.reader));
  return written(
    offer,
    line,
    mine.filter((print) => !known.includes(print)),
  );
}

/** Puts an offer into a draft of the shared file. */
export function revise(draft: Draft, offer: Offer, context: DiskContext): Revision {
  const record: Listed = offer.record;
  if (record.kind === "scar") return reviseScar(draft, offer, record, context);
  if (offer.onlyHere) return { ...offer, outcome: "none", published: [] };
  return written(offer, draft.put(keyOf(record), sharedProtocol(record, context.reader)), []);
}
