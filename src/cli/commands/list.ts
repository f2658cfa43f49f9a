import { search } from "../../app/records/search.ts";
import { NAME } from "../../support/name.ts";
import { recordJson } from "../../views/json.ts";
import { listView } from "../../views/list.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { columns, paint, print, printJson, warn } from "../output.ts";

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
  const records = search(context, words, all);
  const [problem, ...more] = context.shared.problems();
  if (problem) warn(more.length > 0 ? `${problem} (and ${more.length} more)` : problem);
  if (flags.json) printJson(records.map(recordJson));
  else if (records.length === 0) print(emptyState(words.length > 0, all));
  else print(listView(records, { paint, columns: columns(), now: Date.now(), repos: all }));
  return 0;
}
