import { openRecord } from "../../app/records/lookup.ts";
import { fullRecordJson } from "../../views/json.ts";
import { recordView } from "../../views/record.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { paint, printJson, printRecords } from "../output.ts";

export default async function show({ operands: [id = ""], flags }: Call): Promise<number> {
  const { context, session } = await here();
  const record = openRecord(context, id, session);
  if (flags.json) printJson(fullRecordJson(record));
  else printRecords(recordView(record, paint, Date.now()));
  return 0;
}
