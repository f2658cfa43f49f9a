import { isListed } from "../../learning/records.ts";
import { exported } from "../../store/sharing/outgoing.ts";
import { printableJson } from "../../support/printable.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";

export default async function exportRecords(): Promise<number> {
  const { context } = await here();
  const records = context.memory.all().filter(isListed);
  print(records.map((record) => printableJson(exported(record, context.reader))).join("\n"));
  return 0;
}
