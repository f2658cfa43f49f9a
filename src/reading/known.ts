import type { Aside, FailedTest, Rule } from "./format.ts";
import { FORMATS } from "./formats/index.ts";

/** The entries of all formats that can apply to one output. */
export interface Known {
  causes: { name: string; rule: Rule }[];
  trailers: string[];
  failedTests: FailedTest[];
  asides: Aside[];
}

export function knownIn(text: string): Known {
  const known: Known = { causes: [], trailers: [], failedTests: [], asides: [] };
  for (const { name, causes = [], trailers = [], failedTests = [], asides = [] } of FORMATS) {
    for (const rule of causes) if (text.includes(rule.has)) known.causes.push({ name, rule });
    for (const phrase of trailers) if (text.includes(phrase)) known.trailers.push(phrase);
    for (const sign of failedTests) if (text.includes(sign.has)) known.failedTests.push(sign);
    for (const sign of asides) if (text.includes(sign.has)) known.asides.push(sign);
  }
  return known;
}
