import { readoutView } from "../../agents/readout.ts";
import { sessionName } from "../../app/session.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print, printJson } from "../output.ts";

export default async function readout({ flags }: Call): Promise<number> {
  const { context, session } = await here();
  const deeds = context.ledger.readout(typeof flags.session === "string" ? sessionName(flags.session) : session);
  if (flags.json) printJson(deeds);
  else print(readoutView(deeds));
  return 0;
}
