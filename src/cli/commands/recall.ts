import { ownErrorTest } from "../../app/patterns.ts";
import { recallLog } from "../../app/recall-log.ts";
import { MARK } from "../../support/name.ts";
import { hintText } from "../../views/hint.ts";
import { recordJson } from "../../views/json.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { logIn } from "../input.ts";
import { printJson, printRecords } from "../output.ts";

export default async function recall({ operands: [file], flags }: Call): Promise<number> {
  const { context, session } = await here();
  const output = logIn(file, ownErrorTest(context.settings));
  const hint = recallLog(context, output, session);
  if (flags.json) printJson(hint ? { line: MARK + hintText(hint), record: recordJson(hint.record) } : null);
  else if (hint) printRecords(MARK + hintText(hint));
  return hint ? 0 : 1;
}
