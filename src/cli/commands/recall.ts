import { recallLog } from "../../app/recall-log.ts";
import { MARK } from "../../text/name.ts";
import { recordJson } from "../../views/json.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { logIn } from "../input.ts";
import { print, printJson } from "../output.ts";

export default async function recall({ operands: [file], flags }: Call): Promise<number> {
  const output = logIn(file);
  const { context, session } = await here();
  const hint = recallLog(context, output, session);
  if (flags.json) printJson(hint ? { line: MARK + hint.text, record: recordJson(hint.record) } : null);
  else if (hint) print(MARK + hint.text);
  return hint ? 0 : 1;
}
