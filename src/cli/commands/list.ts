import { searchLazily } from "../../app/records/search.ts";
import { RecordScan } from "../../store/record-scan.ts";
import { callerText } from "../../support/agent-text.ts";
import { NAME } from "../../support/name.ts";
import { recordJson } from "../../views/json.ts";
import { ListTable } from "../../views/list.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { printEach, printJsonArray } from "../long-output.ts";
import { columns, paint, print, warn } from "../output.ts";

function emptyState(searched: boolean, all: boolean): string {
  if (searched) return `Nothing matches.${all ? "" : " --all searches every repository."}`;
  return (
    `No scars ${all ? "" : "in this repository "}yet. Run commands through ${NAME}, as in \`${NAME} run -- pytest\`:\n` +
    "when one fails and later passes, what fixed it is listed here."
  );
}

export default async function list({ operands: words, flags }: Call): Promise<number> {
  const { context } = await here();
  const all = flags.all === true;
  const table = new ListTable({ paint, columns: columns(), now: Date.now(), repos: all });
  using scan = new RecordScan();
  const survey = flags.json ? {} : { survey: table.measure.bind(table) };
  const { count, records } = searchLazily(context, scan, { words, everywhere: all, ...survey });
  const [problem, ...more] = context.shared.problems();
  if (problem) warn(more.length > 0 ? `${problem} (and ${more.length} more)` : problem);
  if (flags.json) printJsonArray(records.map(recordJson));
  else if (count === 0) print(emptyState(words.length > 0, all));
  else {
    print(table.heading());
    printEach(records.map((record) => `${callerText(table.rows(record))}\n`));
  }
  return 0;
}
