import { importRecords } from "../../app/records/import.ts";
import type { Listed } from "../../learning/records.ts";
import { FILE_LIMIT } from "../../store/sharing/line.ts";
import { decodeText } from "../../support/decode.ts";
import { printable } from "../../support/printable.ts";
import { counted } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { wholeFile } from "../input.ts";
import { print, warn } from "../output.ts";

const PROBLEMS_SHOWN = 20;
const LEFT_OUT_SHOWN = 5;

function warnLeftOut(records: Listed[], why: string): void {
  for (const record of records.slice(0, LEFT_OUT_SHOWN)) {
    const about = record.kind === "scar" ? record.error_line : `protocol for ${record.shape}`;
    warn(`left out, ${why}: ${printable(about, 100)}`);
  }
  if (records.length > LEFT_OUT_SHOWN) warn(`left out, ${why}: ${records.length - LEFT_OUT_SHOWN} more`);
}

export default async function importFile({ operands: [file] }: Call): Promise<number> {
  const text = decodeText(wholeFile(file, FILE_LIMIT));
  const { context } = await here();
  const { added, known, rivals, surplus, repositories, problems } = importRecords(context, text);
  for (const { line, why } of problems.slice(0, PROBLEMS_SHOWN)) warn(`${file}: line ${line}: ${why}`);
  if (problems.length > PROBLEMS_SHOWN) warn(`${file}: ${counted(problems.length - PROBLEMS_SHOWN, "more bad line")}`);
  warnLeftOut(rivals, "as you have your own");
  warnLeftOut(surplus, "for lack of room");
  const parts = [
    `Imported ${counted(added, "record")}${repositories > 0 ? ` of ${counted(repositories, "repository", "repositories")}` : ""}`,
    known > 0 && `${known} already known`,
    rivals.length > 0 && `${rivals.length} left out, as you have your own`,
    surplus.length > 0 && `${surplus.length} left out, past the cap of ${context.settings.maxRecords} (maxRecords)`,
    problems.length > 0 && `${counted(problems.length, "bad line")} skipped`,
  ];
  print(`${parts.filter(Boolean).join("; ")}.`);
  return problems.length > 0 ? 1 : 0;
}
