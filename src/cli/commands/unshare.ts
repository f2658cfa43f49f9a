import { recordToShare } from "../../app/sharing/share.ts";
import { unshare } from "../../app/sharing/unshare.ts";
import { SHARED_FILE } from "../../store/layout.ts";
import { itemOf } from "../../views/sharing.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { printRecords } from "../output.ts";

export default async function unshareRecords({ operands: ids }: Call): Promise<number> {
  const { context, session } = await here();
  const records = unshare(
    ids.map((id) => recordToShare(context, id, session)),
    context,
  );
  const items = records.map((record) => itemOf(record, ""));
  printRecords(
    [`Withdrawn from ${SHARED_FILE}:`, ...items, "Commit the .borg folder. Your own memory is as it was."].join("\n"),
  );
  return 0;
}
