import { declareOutcome, VERDICTS } from "../../app/records/outcome.ts";
import { isDegraded } from "../../learning/advice/trust.ts";
import { Misuse } from "../../support/refusal.ts";
import { tally } from "../../views/phrases.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print } from "../output.ts";

export default async function outcome({ operands: [id = "", given] }: Call): Promise<number> {
  const verdict = VERDICTS.find((each) => each === given);
  if (!verdict) throw new Misuse(`the outcome must be one of ${VERDICTS.join(", ")}, not "${given}"`);
  const { context, session } = await here();
  const record = declareOutcome(context, id, verdict, session);
  print(`${record.kind} ${record.id}: ${tally(record)}${isDegraded(record) ? "; it is no longer offered" : ""}`);
  return 0;
}
