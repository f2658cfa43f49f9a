import { type Fix, summaryOf } from "../learning/fix/fix.ts";
import { partsOfKind } from "../learning/fix/part.ts";
import { changedLines } from "../learning/fix/patch.ts";
import type { Listed, Scar } from "../learning/records.ts";
import { SHARED_FILE } from "../store/layout.ts";
import { NAME } from "../support/name.ts";
import { printable } from "../support/printable.ts";
import { counted } from "./phrases.ts";
import { fixPhrase, quotedCommand, quotedError, withNote } from "./wording.ts";

function subjectOf(scars: Scar[]): string {
  return scars.length === 1 ? "this fix has" : `${scars.length} fixes have`;
}

export function sharePhrase(scars: Scar[]): string {
  const ids = scars.map(({ id }) => id).join(" ");
  return `${subjectOf(scars)} worked twice; \`${NAME} share ${ids}\` tells your team.`;
}

export function autoSharedPhrase(scars: Scar[]): string {
  return `${subjectOf(scars)} worked twice, so ${SHARED_FILE} has ${scars.length === 1 ? "it" : "them"} for your next commit.`;
}

/** A record by its error, or by its job. */
export function titleOf(record: Listed, limit = 100): string {
  return record.kind === "scar"
    ? quotedError(record.error_line, limit)
    : `protocol for ${printable(record.shape, limit)}`;
}

/** What a colleague will be told. */
export function offerPhrase({ record, fix }: { record: Listed; fix?: Fix }): string {
  if (record.kind === "protocol") return `${quotedCommand(record.cmd)} works here.`;
  const patched = partsOfKind(fix?.parts ?? [], "edit").flatMap(({ patch }) => changedLines(patch));
  const patch = patched.length > 0 ? `, with a patch of ${counted(patched.length, "line")}` : "";
  return withNote(fix ? fixPhrase({ ...summaryOf(fix), ended: fix.ended }) + patch : "", record.note);
}

/** A record and something about it, as an item of a list. */
export function itemOf(record: Listed, about: string): string {
  return `  ${record.id}  ${titleOf(record)}${about && `\n${" ".repeat(record.id.length + 4)}${about}`}`;
}
