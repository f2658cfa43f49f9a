import { occasionsOf } from "../../learning/advice/sharing.ts";
import { keyOf, type Listed, type MemoryRecord } from "../../learning/records.ts";
import { SHARED_FILE } from "../../store/layout.ts";
import { isNews } from "../../store/once.ts";
import { latestFirst } from "../../store/sharing/shared-line.ts";
import { Refusal } from "../../support/refusal.ts";
import type { DiskContext } from "../disk-context.ts";
import { changeSharedFile } from "./file.ts";
import { committedLines } from "./git.ts";
import { listedHere } from "./share.ts";

/** Takes records out of the shared file, with everyone's fixes and notes. One that is not in it stops them all. */
export function unshare(chosen: MemoryRecord[], context: DiskContext): Listed[] {
  const records = [...new Map(chosen.map((record) => [keyOf(record), listedHere(record, context)])).values()];
  changeSharedFile(context, (draft) => {
    const missing = records.find((record) => latestFirst(draft.linesOf(keyOf(record))).length === 0);
    if (missing) throw new Refusal(`${missing.id} is not in ${SHARED_FILE}`);
    const committed = committedLines(context);
    for (const record of records) draft.withdraw(keyOf(record), committed);
  });
  // Neither `autoShare` nor a suggestion brings it back.
  for (const record of records.filter((each) => each.kind === "scar"))
    for (const name of Object.values(occasionsOf(record))) isNews(context.store, name);
  return records;
}
