import { cdPrefix } from "../../learning/fix/change.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import { partsOfKind } from "../../learning/fix/part.ts";
import { creates } from "../../learning/fix/patch.ts";
import { goneFrom, needsOf, needsOfLine } from "../../learning/recall/guide/needs.ts";
import type { Listed } from "../../learning/records.ts";
import type { DiskContext } from "../disk-context.ts";

export interface Checked {
  records: number;
  /** Lines that cannot be used. */
  problems: string[];
  stale: { record: Listed; gone: string[] }[];
}

/** A file with no patch may be a new one, or one that git ignores. */
function editedBy({ parts }: Fix): string[] {
  const edits = partsOfKind(parts, "edit").filter((edit) => !creates(edit) && !/^deleted file /m.test(edit.patch));
  return edits
    .filter(({ patch, path }) => patch !== "" || !/(?:^|\/)\.env|\.local\b/.test(path))
    .map(({ path }) => path);
}

function needsOfRecord(record: Listed): string[] {
  if (record.kind === "protocol") return needsOfLine(cdPrefix(".", record.change?.from.dir ?? ".") + record.cmd);
  const needs = record.episodes.flatMap((fix) => [...needsOf(fix), ...editedBy(fix)]);
  return needs.filter((need) => !record.unseen?.includes(need));
}

/** Finds the shared fixes whose script, task or file is gone. It reads no memory, so every clone finds the same. */
export function checkShared({ shared, workspace }: DiskContext): Checked {
  const records = shared.all();
  const stale = records.flatMap((record) => {
    // What a machine has outside the repository is not the repository's to check.
    const needs = new Set(needsOfRecord(record).filter((need) => !need.startsWith("/")));
    const gone = goneFrom([...needs], workspace);
    return gone.length > 0 ? { record, gone } : [];
  });
  return { records: records.length, problems: shared.problems(), stale };
}
