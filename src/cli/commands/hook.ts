import { respond } from "../../sources/agents/hook/respond.ts";
import { decodeText } from "../../support/decode.ts";
import { isOn } from "../../support/switches.ts";
import type { Call } from "../command.ts";
import { wholeFile } from "../input.ts";
import { print, write } from "../output.ts";

const EVENT_LIMIT = 256 * 1024 * 1024;

/** Agents take a status other than 0 for a verdict on their command, so every fault stops here. */
export default async function hook({ operands }: Pick<Call, "operands">): Promise<number> {
  const reasons: unknown[] = [];
  try {
    print(
      await respond(operands, decodeText(wholeFile(undefined, EVENT_LIMIT)), (reason) => void reasons.push(reason)),
    );
  } catch (fault) {
    reasons.push(fault);
  }
  if (isOn("BORG_EXPLAIN")) write(2, (await import("../../support/explanation.ts")).explanation(reasons));
  return 0;
}
