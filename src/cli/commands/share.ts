import { findRecord } from "../../app/records/lookup.ts";
import { shareRecords, worthSharing } from "../../app/records/share.ts";
import { SHARED_FILE } from "../../store/layout.ts";
import { NAME } from "../../support/name.ts";
import { Misuse } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";

export default async function share({ operands: ids, flags }: Call): Promise<number> {
  if (!!flags.all === ids.length > 0) throw new Misuse(`give IDs or --all; usage: ${NAME} share ID... | --all`);
  const { context, session } = await here();
  const records = flags.all ? worthSharing(context) : ids.map((id) => findRecord(context, id, session));
  if (records.length === 0) {
    print("Nothing to share: no scar here has advice yet.");
    return 0;
  }
  const count = shareRecords(context, records);
  print(`Shared ${counted(count, "record")} in ${SHARED_FILE}. Read it over, then commit the .borg folder.`);
  return 0;
}
