import type { Aside, FailedTest, Rule } from "./format.ts";
import { FORMATS } from "./formats/index.ts";
import type { Sign } from "./sign.ts";

/** The entries of all formats that can apply to one output. */
export interface Known {
  causes: { name: string; rule: Rule }[];
  trailers: (string | Sign)[];
  failedTests: FailedTest[];
  asides: Aside[];
}

const NONE: never[] = [];

export function knownIn(text: string): Known {
  const known: Known = { causes: [], trailers: [], failedTests: [], asides: [] };
  for (const { name, only = "", causes = NONE, trailers = NONE, failedTests = NONE, asides = NONE } of FORMATS) {
    if (!text.includes(only)) continue;
    for (const rule of causes) if (text.includes(rule.has)) known.causes.push({ name, rule });
    for (const sign of trailers)
      if (text.includes(typeof sign === "string" ? sign : sign.has)) known.trailers.push(sign);
    for (const sign of failedTests) if (text.includes(sign.has)) known.failedTests.push(sign);
    for (const sign of asides) if (text.includes(sign.has)) known.asides.push(sign);
  }
  return known;
}
