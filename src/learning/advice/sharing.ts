import { sameItems } from "../fix/change.ts";
import { retryText } from "../fix/fix.ts";
import { isOfCommand, keyOfPart } from "../fix/kinds.ts";
import type { MemoryRecord, Scar } from "../records.ts";
import { adviceOf } from "./advice.ts";

export function isSameFix(a: Scar, b: Scar): boolean {
  // A stranger can change a command's text and leave its parts as they were.
  const wordsOf = (scar: Scar): string[] =>
    adviceOf(scar)
      .slice(0, 1)
      .flatMap((fix) => [
        ...fix.parts.map(keyOfPart),
        a.origin === b.origin && fix.parts.some(isOfCommand) ? retryText(fix) : "",
      ]);
  return sameItems(wordsOf(a), wordsOf(b));
}

function saysTheSame(a: MemoryRecord, b: MemoryRecord): boolean {
  if (a.kind === "scar" && b.kind === "scar") return isSameFix(a, b) && a.note === b.note;
  return a.kind === "protocol" && b.kind === "protocol" && a.cmd === b.cmd;
}

/** A shared record is copied here to count its misses. The copy lapses when its line is changed or withdrawn. */
export function hasLapsed(own: MemoryRecord, shared: () => MemoryRecord | undefined): boolean {
  if (own.origin !== "shared" || own.tree !== "") return false;
  const theirs = shared();
  return !theirs || !saysTheSame(own, theirs);
}

/** The record whose count is to change: the stored one, unless there is none or it has lapsed. */
export function counting<Some extends MemoryRecord>(stored: Some | undefined, seen: Some): Some {
  return stored && !hasLapsed(stored, () => seen) ? stored : seen;
}
