import { importRecords } from "../../app/records/import.ts";
import { FILE_LIMIT } from "../../store/sharing/incoming.ts";
import { decodeText } from "../../support/decode.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { wholeFile } from "../input.ts";
import { print, warn } from "../output.ts";

const PROBLEMS_SHOWN = 20;

export default async function importFile({ operands: [file] }: Call): Promise<number> {
  const text = decodeText(wholeFile(file, FILE_LIMIT));
  const { context } = await here();
  const { added, known, evicted, problems } = importRecords(context, text);
  for (const { line, why } of problems.slice(0, PROBLEMS_SHOWN)) warn(`${file}: line ${line}: ${why}`);
  if (problems.length > PROBLEMS_SHOWN) warn(`${file}: ${counted(problems.length - PROBLEMS_SHOWN, "more bad line")}`);
  const parts = [
    `Imported ${counted(added, "record")}`,
    known > 0 && `${known} already known`,
    evicted > 0 && `${evicted} left out, past the cap of ${context.settings.maxRecords} (maxRecords)`,
    problems.length > 0 && `${counted(problems.length, "bad line")} skipped`,
  ];
  print(`${parts.filter(Boolean).join("; ")}.`);
  return problems.length > 0 ? 1 : 0;
}
