import { briefHere } from "../../app/guide/known.ts";
import { agentText } from "../../support/agent-text.ts";
import type { Call } from "../command.ts";
import { here } from "../here.ts";
import { print, printJson } from "../output.ts";

export default async function brief({ operands: words, flags }: Call): Promise<number> {
  const { context } = await here();
  const { text, leads } = briefHere(context, words.join(" "));
  if (flags.json) printJson(leads);
  else print(agentText(text));
  return 0;
}
