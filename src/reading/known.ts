import { PACKS } from "../packs/catalog.ts";
import type { Aside, FailedTest, Rule, Sequel } from "./format.ts";
import { FORMATS } from "./formats/index.ts";
import type { Sign } from "./sign.ts";

/** The entries of all formats that can apply to one output. */
export interface Known {
  causes: { name: string; rule: Rule }[];
  trailers: (string | Sign)[];
  sequels: Sequel[];
  failedTests: FailedTest[];
  asides: Aside[];
}

export function knownIn(text: string): Known {
  const known: Known = { causes: [], trailers: [], sequels: [], failedTests: [], asides: [] };
  for (const { trailers, failedTasks } of PACKS) {
    if (trailers) addPresent(known.trailers, trailers, text);
    if (failedTasks) addPresent(known.trailers, failedTasks, text);
  }
  for (const { name, only, causes, sequels, failedTests, asides } of FORMATS) {
    if (only && !text.includes(only)) continue;
    if (causes) for (const rule of causes) if (text.includes(rule.has)) known.causes.push({ name, rule });
    if (sequels) addPresent(known.sequels, sequels, text);
    if (failedTests) addPresent(known.failedTests, failedTests, text);
    if (asides) addPresent(known.asides, asides, text);
  }
  return known;
}

function addPresent<T extends string | Sign>(present: T[], signs: T[], text: string): void {
  for (const sign of signs) if (text.includes(typeof sign === "string" ? sign : sign.has)) present.push(sign);
}
