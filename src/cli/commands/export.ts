import { exportAll, exportHere } from "../../app/records/export.ts";
import { RecordScan } from "../../store/record-scan.ts";
import { FILE_LIMIT } from "../../store/sharing/line.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { printEach } from "../long-output.ts";
import { warn } from "../output.ts";

export default async function exportRecords({ flags }: Call): Promise<number> {
  const { context } = await here();
  using scan = new RecordScan();
  let size = 0;
  printEach(
    (flags.all ? exportAll : exportHere)(context, scan).map((line) => {
      size += Buffer.byteLength(line) + 1;
      return `${line}\n`;
    }),
  );
  if (size > FILE_LIMIT)
    warn("this is more than the 50 MB that `import` takes at once; export each repository by itself");
  return 0;
}
