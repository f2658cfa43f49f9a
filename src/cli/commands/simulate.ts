import { type Corpus, PRESETS } from "../../sources/replay/presets.ts";
import { simulate as history } from "../../sources/replay/simulate.ts";
import { Misuse } from "../../support/refusal.ts";
import type { Call } from "../command.ts";
import { print } from "../output.ts";
import { wholeNumber } from "../parse-call.ts";

export default function simulate(call: Call): number {
  const corpus = call.flags.corpus as Corpus | undefined;
  if (!corpus) throw new Misuse(`simulate needs --corpus, one of ${Object.keys(PRESETS).join(", ")}`);
  const preset = PRESETS[corpus];
  const seed = wholeNumber(call, "seed", 0, 2 ** 32 - 1) ?? preset.seed;
  const turns = wholeNumber(call, "turns", 1, 1_000_000) ?? preset.turns;
  for (const event of history(corpus, { ...preset, seed, turns })) print(JSON.stringify(event));
  return 0;
}
