import { findRecord } from "../../app/records/lookup.ts";
import { shareRecords } from "../../app/records/share.ts";
import { SHARED_FILE } from "../../store/layout.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";

export default async function share({ operands: ids }: Call): Promise<number> {
  const { context, session } = await here();
  const count = shareRecords(
    context,
    ids.map((id) => findRecord(context, id, session)),
  );
  print(`Shared ${counted(count, "record")} in ${SHARED_FILE}. Read it over, then commit the .borg folder.`);
  return 0;
}
