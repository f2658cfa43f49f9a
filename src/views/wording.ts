import type { Fix, MemoryRecord, PatchGap } from "../learning/records.ts";
import { printable } from "../text/printable.ts";

const ERROR_LIMIT = 160;
const COMMAND_LIMIT = 300;
const NOTE_LIMIT = 300;
const PATH_LIMIT = 100;
const EDITS_SHOWN = 5;

export const GAPS: Record<PatchGap, string> = {
  cut: "the patch was cut",
  masked: "the patch has masked text",
  withheld: "the contents of an edited file were not kept",
};

export function quotedError(line: string, limit = ERROR_LIMIT): string {
  return `"${printable(line, limit)}"`;
}

export function quotedCommand(command: string, limit = COMMAND_LIMIT): string {
  return `\`${printable(command, limit)}\``;
}

function editsPhrase(edits: string[]): string {
  const shown = edits.slice(0, EDITS_SHOWN).map((path) => printable(path, PATH_LIMIT));
  return `editing ${shown.join(", ")}${edits.length > EDITS_SHOWN ? ` and ${edits.length - EDITS_SHOWN} more` : ""}`;
}

export type FixSummary = Pick<Fix, "fix_cmd" | "fix_edits" | "fix_steps" | "fix_moved">;

/** "`make X=1` passed after editing a, b", or nothing for an empty fix. */
export function fixPhrase({ fix_cmd, fix_edits, fix_steps, fix_moved }: FixSummary): string {
  const deeds = [
    ...(fix_moved ? [printable(fix_moved, PATH_LIMIT)] : []),
    ...(fix_steps.length > 0 ? [`running ${fix_steps.map((step) => quotedCommand(step)).join(", ")}`] : []),
    ...(fix_edits.length > 0 ? [editsPhrase(fix_edits)] : []),
  ];
  if (!fix_cmd && deeds.length === 0) return "";
  return `${fix_cmd ? quotedCommand(fix_cmd) : "it"} passed${deeds.length > 0 ? ` after ${deeds.join(" and ")}` : ""}`;
}

/** A scar's fix and note as the end of a sentence. */
export function advice(fix: FixSummary, note: string | null): string {
  const phrase = fixPhrase(fix);
  const noted = note ? `note: ${printable(note, NOTE_LIMIT)}` : "";
  return phrase && noted ? `${phrase}. (${noted})` : phrase ? `${phrase}.` : noted;
}

/** `scar`, or `scar (shared)` for a stranger's. */
export function label({ kind, origin }: Pick<MemoryRecord, "kind" | "origin">): string {
  return origin === "own" ? kind : `${kind} (shared)`;
}

/** What a pass taught, in a few words. */
export function lessonPhrase(record: MemoryRecord): string {
  if (record.kind === "scar")
    return `${quotedError(record.error_line, 80)}; ${advice(record, null) || "its note helped."}`;
  if (record.kind === "flake") return `${quotedError(record.error_line, 80)} went away on a plain rerun.`;
  return `${quotedCommand(record.cmd)} works here.`;
}
