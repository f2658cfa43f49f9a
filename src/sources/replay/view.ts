import { NAME } from "../../support/name.ts";
import type { Paint } from "../../support/paint.ts";
import { counted } from "../../views/phrases.ts";
import { table } from "../../views/table.ts";
import type { Replayed } from "./replay.ts";
import type { Score } from "./score.ts";

function rowOf(name: string, { hints, precision, recall, exact }: Score): string[] {
  return [name, `${hints}`, ...[precision, recall, exact].map((share) => share?.toFixed(3) ?? "-")];
}

export function replayView(result: Replayed, paint: Paint): string {
  const { runs, failures, repeats, baselines } = result;
  const [titles = "", ...rows] = table([
    ["MEMORY", "HINTS", "PRECISION", "RECALL", "EXACT"],
    rowOf(NAME, result),
    ...Object.entries(baselines).map(([name, score]) => rowOf(name.replace("_", " "), score)),
  ]);
  return [
    `${counted(runs, "run")}, ${counted(failures, "failure")}, ${counted(repeats, "repeat")} of a fixed error`,
    "",
    paint("bold", titles),
    ...rows,
    "",
    paint("dim", "Precision: hints that name the true fix. Exact: and no other file or step."),
    paint("dim", "Recall: repeats that got a hint with the true fix."),
  ].join("\n");
}
