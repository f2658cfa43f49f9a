import { fromRoot } from "../command/relative.ts";
import { adviceOf } from "../learning/advice/advice.ts";
import type { FixSummary } from "../learning/fix/fix.ts";
import { type Fix, summaryOf } from "../learning/fix/fix.ts";
import { type PatchGap, partsOfKind, type Rewrite } from "../learning/fix/part.ts";
import type { MemoryRecord, Scar } from "../learning/records.ts";
import { cut, printable } from "../support/printable.ts";

const ERROR_LIMIT = 160;
const LINE_LIMIT = 1000;
const REASON = /\b(?:failed|error): +(\S+ .*)/i;
const COMMAND_LIMIT = 300;
const READABLE = 140;
const NOTE_LIMIT = 300;
const PATH_LIMIT = 100;
const EDITS_SHOWN = 5;

export const GAPS: Record<PatchGap, string> = {
  cut: "the patch was cut",
  masked: "the patch has masked text",
  withheld: "the contents of an edited file were not kept",
};

/** An error in `limit` characters. The reason comes last in `connection to … failed: FATAL: role "shop" does not exist`. */
export function cutError(line: string, limit: number): string {
  const reason = line.length > limit ? REASON.exec(line.slice(-limit))?.[1] : undefined;
  return reason ? `…${reason}` : cut(line, limit);
}

export function quotedError(line: string, limit = ERROR_LIMIT): string {
  return `"${cutError(printable(line, LINE_LIMIT), limit)}"`;
}

export function quotedCommand(command: string, limit = COMMAND_LIMIT): string {
  return `\`${printable(command, limit)}\``;
}

function editsPhrase(edits: string[]): string {
  const shown = edits.slice(0, EDITS_SHOWN).map((path) => printable(path, PATH_LIMIT));
  return `editing ${shown.join(", ")}${edits.length > EDITS_SHOWN ? ` and ${edits.length - EDITS_SHOWN} more` : ""}`;
}

/** A fix, and how its episode ended: with a pass, unless it says otherwise. */
export interface Told extends FixSummary {
  ended?: Fix["ended"];
  /** The command takes the place of the one that failed. */
  instead?: boolean;
}

/** "after running `make` and editing a, b", or nothing if the fix is only a command. */
export function actionsPhrase({ fix_edits, fix_steps, fix_moved }: FixSummary): string {
  const actions = [
    ...(fix_moved ? [printable(fix_moved, PATH_LIMIT)] : []),
    ...(fix_steps.length > 0 ? [`running ${fix_steps.map((step) => quotedCommand(step)).join(", ")}`] : []),
    ...(fix_edits.length > 0 ? [editsPhrase(fix_edits)] : []),
  ];
  return actions.length > 0 ? `after ${actions.join(" and ")}` : "";
}

/** "`make X=1` passed after editing a, b", or nothing for an empty fix. */
export function fixPhrase(fix: Told): string {
  const actions = actionsPhrase(fix);
  const gone = fix.ended === "gone";
  if (!fix.fix_cmd) return actions && `it ${gone ? "went away" : "passed"} ${actions}`;
  const command = quotedCommand(fix.fix_cmd);
  // Commands are named in the order in which they are pasted.
  if (fix.fix_steps.length > 0) return `it ${gone ? "went away" : "passed"} ${actions}, then ${command}`;
  const start =
    gone && !fix.instead ? `it went away with ${command}` : `${command} ${fix.instead ? "worked instead" : "passed"}`;
  return actions ? `${start} ${actions}` : start;
}

/** Of a longer command, only the change is said. */
export function isTooLong(command: string): boolean {
  return command.length > READABLE || command.includes("\n");
}

export function rewritePhrase({ from, to, how }: Rewrite): string {
  const [old, fresh] = [from, to].map((words) => quotedCommand(words.join(" "), PATH_LIMIT));
  if (how === "quoted") return `with ${old} quoted`;
  if (from.length === 0) return `with ${fresh} added`;
  return to.length === 0 ? `without ${old}` : `with ${fresh} in place of ${old}`;
}

/** "it worked with `--names` in place of `--stat`". */
export function changePhrase(changes: string[], actions: string): string {
  return ["it worked", changes.join(" and "), actions].filter(Boolean).join(" ");
}

/** A fix and a note as the end of a sentence. */
export function withNote(phrase: string, note: string | null): string {
  const noted = note ? `note: ${printable(note, NOTE_LIMIT)}` : "";
  return phrase && noted ? `${phrase}. (${noted})` : phrase ? `${phrase}.` : noted;
}

/** A scar's advice wherever its error may be, or nothing while it has none. */
export function advicePhrase(scar: Scar): string {
  const [advice] = adviceOf(scar);
  if (!advice) return "";
  const rewrites = partsOfKind(advice.parts, "rewrite");
  const summary = summaryOf(advice);
  const instead = rewrites.some(({ from, named }) => from.length > 0 && (named || advice.retry.work));
  const phrase =
    rewrites.length > 0 && isTooLong(summary.fix_cmd ?? "")
      ? changePhrase(rewrites.map(rewritePhrase), actionsPhrase(summary))
      : fixPhrase({ ...summary, ended: advice.ended, instead });
  if (partsOfKind(advice.parts, "path").length === 0) return phrase;
  return `${phrase || (advice.ended === "gone" ? "it went away" : "it passed")} with a folder taken off the PATH`;
}

/** `scar`, or `scar (shared)` for a stranger's. */
export function label({ kind, origin }: Pick<MemoryRecord, "kind" | "origin">): string {
  return origin === "own" ? kind : `${kind} (shared)`;
}

/** What a pass taught, in a few words. */
export function lessonPhrase(record: MemoryRecord, root: string): string {
  const error = "error_line" in record ? quotedError(fromRoot(record.error_line, root), 80) : "";
  if (record.kind === "scar") return `${error}; ${advicePhrase(record) || "its note helped"}.`;
  if (record.kind === "flake") return `${error} went away on a plain rerun.`;
  return `${quotedCommand(record.cmd)} works here.`;
}

export function editedPhrase(scar: Scar): string {
  return `Corrected scar ${scar.id}: ${quotedError(scar.error_line, 80)}; ${withNote(advicePhrase(scar), scar.note) || "no advice yet."}`;
}
