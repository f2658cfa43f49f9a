import { forgetAll, forget as forgetOne } from "../../app/records/forget.ts";
import { findRecord } from "../../app/records/lookup.ts";
import { isListed, keyOf } from "../../learning/records.ts";
import { SHARED_FILE } from "../../store/layout.ts";
import { NAME } from "../../support/name.ts";
import { Misuse } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print, warn } from "../output.ts";

export default async function forget({ operands: ids, flags }: Call): Promise<number> {
  if (!!flags.all === ids.length > 0) throw new Misuse(`give IDs or --all; usage: ${NAME} forget ID... | --all`);
  const { context, session } = await here();
  const shared = new Set(context.shared.all().map(keyOf));
  const stored = context.memory.all();
  if (flags.all) {
    forgetAll(context);
    print(`Forgot ${counted(stored.filter(isListed).length, "record")}.`);
    if (shared.size > 0) warn(`${SHARED_FILE} belongs to the repository, and is left as it is`);
    return 0;
  }

  // One bad ID stops them all, before anything is lost.
  const records = new Map(ids.map((id) => findRecord(context, id, session)).map((record) => [record.id, record]));
  let status = 0;
  for (const record of records.values()) {
    const inFile = record.repo === context.workspace.repo && shared.has(keyOf(record));
    if (inFile && !stored.some(({ id }) => id === record.id)) status = 1;
    else {
      forgetOne(context, record);
      print(`Forgot ${record.kind} ${record.id}.`);
    }
    if (inFile) warn(`${record.id} is shared, and is recalled until \`${NAME} unshare ${record.id}\` withdraws it`);
  }
  return status;
}
