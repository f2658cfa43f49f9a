import { search } from "../../app/records/search.ts";
import { agentText } from "../../support/agent-text.ts";
import { briefOf } from "../../views/brief.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print, printJson } from "../output.ts";

export default async function brief({ operands: words, flags }: Call): Promise<number> {
  const { context } = await here();
  const { text, leads } = briefOf(search(context, [], false), words.join(" "), context.workspace.root);
  if (flags.json) printJson(leads);
  else print(agentText(text));
  return 0;
}
