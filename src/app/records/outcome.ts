import { recounted } from "../../learning/advice/scar.ts";
import { withMiss } from "../../learning/advice/trust.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import type { DiskContext } from "../disk-context.ts";
import { changeRecord, findRecord } from "./lookup.ts";

export const VERDICTS = ["applied", "failed", "ignored"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Whether this session's fail-to-pass is in the count already: the record has worked since it was last needed. */
function isCounted(record: MemoryRecord, session: string, { journal, workspace }: DiskContext): boolean {
  if (record.successes < 2 || record.session !== session) return false;
  const fps = record.kind === "protocol" ? record.fps : [record.fp];
  const neededAgain = journal
    .since(workspace.tree, record.ms + 1)
    .some((entry) => entry.hint === record.id || entry.fps?.some((fp) => fps.includes(fp)));
  return !neededAgain;
}

/** Records what a person or an agent says came of a hint. */
export function declareOutcome(context: DiskContext, id: string, verdict: Verdict, session: string): MemoryRecord {
  const record = findRecord(context, id, session);
  context.ledger.add(session, "acted", record.id);
  if (verdict === "ignored") return record;
  return changeRecord(context, record, (old) => {
    if (verdict === "failed") return recounted(old, withMiss(old, session));
    if (isCounted(old, session, context)) return old;
    const occasion = { ms: Date.now(), session, tree: context.workspace.tree };
    return recounted(old, { ...old, successes: old.successes + 1, ...occasion });
  });
}
