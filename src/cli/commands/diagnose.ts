import { diagnoseFile, diagnoseHere } from "../../reports/diagnose.ts";
import { diagnosisJson, diagnosisMarkdown, diagnosisView } from "../../reports/diagnosis-view.ts";
import { times } from "../../reports/intervention.ts";
import { NAME } from "../../support/name.ts";
import { Misuse } from "../../support/refusal.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { chunksOf } from "../input.ts";
import { columns, isTerminal, paint, print, printJson, warn, write } from "../output.ts";
import { wholeNumber } from "../parse-call.ts";

const HOW_TO_START = `Only commands that ${NAME} sees count, as in \`${NAME} run -- pytest\`.`;

function writeAll(pieces: Iterable<string>): void {
  for (const piece of pieces) write(1, piece);
}

export default async function diagnose(call: Call): Promise<number> {
  const { json, markdown } = call.flags;
  const [file] = call.operands;
  const least = wholeNumber(call, "min", 1, 1_000_000_000) ?? 2;
  if (json && markdown) throw new Misuse("give either --json or --markdown, not both");
  const own = file === undefined;
  const found = own ? diagnoseHere((await here()).context, least) : diagnoseFile(chunksOf(file), least);
  if (json) {
    if (isTerminal(1)) printJson({ ...found, interventions: [...found.interventions] });
    else writeAll(diagnosisJson(found));
    return 0;
  }

  if (found.parse_errors > 0)
    warn(`skipped ${counted(found.parse_errors, "line")}; each must hold one JSON object: an event or a journal entry`);
  writeAll(markdown ? diagnosisMarkdown(found) : diagnosisView(found, paint, columns()));
  const [first] = found.interventions;
  if (first) return 0;
  const often = `has gone wrong ${times(least)} or more in ${own ? "this repository" : "that input"}`;
  // Whatever is on stdout may be on its way into AGENTS.md.
  if (markdown) warn(`nothing ${often}`);
  else print(`Nothing ${often}.${own ? `\n${HOW_TO_START}` : ""}`);
  return 0;
}
