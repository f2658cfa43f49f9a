import { adviceOf } from "./advice.ts";
import { sameItems } from "./change.ts";
import { keyOfPart } from "./episode.ts";
import { fixOf } from "./fix.ts";
import type { MemoryRecord, Scar } from "./records.ts";

export function isSameFix(a: Scar, b: Scar): boolean {
  const keysOf = (scar: Scar): string[] => adviceOf(scar)[0]?.parts.map(keyOfPart) ?? [];
  // A stranger can change a command's text and leave its description as it was.
  return sameItems(keysOf(a), keysOf(b)) && (a.origin !== b.origin || fixOf(a).fix_cmd === fixOf(b).fix_cmd);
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
