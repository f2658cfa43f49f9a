import { runsHere } from "../../reports/own-history.ts";
import { statsOf } from "../../reports/stats.ts";
import { statsView } from "../../reports/stats-view.ts";
import { NAME } from "../../support/name.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { columns, paint, print, printJson } from "../output.ts";

const EMPTY_STATE =
  `No runs in this repository yet. Run commands through ${NAME}, as in \`${NAME} run -- pytest\`:\n` +
  "their failures, the hints they got and the time they took to pass are counted here.";

export default async function stats({ flags }: Call): Promise<number> {
  const { context } = await here();
  const figures = statsOf(runsHere(context), context.settings.openHours * 3_600_000);
  if (flags.json) printJson(figures);
  else print(figures.runs === 0 ? EMPTY_STATE : statsView(figures, paint, columns()));
  return 0;
}
