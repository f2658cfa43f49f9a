import { sessionName } from "../../app/session.ts";
import { readoutView } from "../../sources/agents/readout.ts";
import { agentText } from "../../support/agent-text.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print, printJson } from "../output.ts";

export default async function readout({ flags }: Call): Promise<number> {
  const { context, session } = await here();
  const actions = context.ledger.readout(typeof flags.session === "string" ? sessionName(flags.session) : session);
  if (flags.json) printJson(actions);
  else print(agentText(readoutView(actions)));
  return 0;
}
