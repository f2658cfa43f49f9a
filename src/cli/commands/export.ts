import { isListed, type Listed } from "../../learning/records.ts";
import { RecordScan } from "../../store/record-scan.ts";
import { exported } from "../../store/sharing/outgoing.ts";
import { printableJson } from "../../support/printable.ts";
import { here } from "../here.ts";
import { printEach } from "../long-output.ts";

export default async function exportRecords(): Promise<number> {
  const { context } = await here();
  using scan = new RecordScan();
  const listed = context.memory.scan(scan).filter(({ record }) => isListed(record));
  const inOrder = Array.from(listed, ({ reread }) => reread).reverse();
  printEach(inOrder.values().map((reread) => `${printableJson(exported(reread() as Listed, context.reader))}\n`));
  return 0;
}
