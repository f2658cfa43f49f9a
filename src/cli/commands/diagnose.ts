import { diagnoseFile, diagnoseHere } from "../../insight/diagnose.ts";
import { diagnosisMarkdown, diagnosisView } from "../../insight/diagnosis-view.ts";
import { type Diagnosis, times } from "../../insight/intervention.ts";
import { NAME } from "../../text/name.ts";
import { printableJson } from "../../text/printable.ts";
import { Misuse } from "../../text/refusal.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { chunksOf } from "../input.ts";
import { columns, isTerminal, paint, print, printJson, warn, write } from "../output.ts";
import { wholeNumber } from "../parse-call.ts";

const BATCH = 1000;

/** A large log may give a hundred thousand interventions, which are not built into one text. */
function printInBatches({ interventions, parse_errors }: Diagnosis): void {
  write(1, '{"interventions":[');
  for (let at = 0; at < interventions.length; at += BATCH)
    write(1, (at > 0 ? "," : "") + printableJson(interventions.slice(at, at + BATCH)).slice(1, -1));
  write(1, `],"parse_errors":${parse_errors}}\n`);
}

export default async function diagnose(call: Call): Promise<number> {
  const { json, markdown } = call.flags;
  const [file] = call.operands;
  const least = wholeNumber(call, "min", 1, 1_000_000_000) ?? 2;
  if (json && markdown) throw new Misuse("give either --json or --markdown, not both");
  const found = file === undefined ? diagnoseHere((await here()).context, least) : diagnoseFile(chunksOf(file), least);
  const { interventions, parse_errors } = found;
  if (json) {
    (isTerminal(1) ? printJson : printInBatches)(found);
    return 0;
  }

  if (parse_errors > 0) warn(`skipped ${counted(parse_errors, "line")} with no journal entry or event in JSON`);
  const often = `has gone wrong ${times(least)} or more in ${file === undefined ? "this repository" : "that input"}`;
  if (interventions.length > 0)
    print(markdown ? diagnosisMarkdown(interventions) : diagnosisView(interventions, paint, columns()));
  // Whatever is on stdout may be on its way into AGENTS.md.
  else if (markdown) warn(`nothing ${often}`);
  else
    print(
      `Nothing ${often}.${file === undefined ? `\nOnly commands that ${NAME} sees count, as in \`${NAME} run -- pytest\`.` : ""}`,
    );
  return 0;
}
