import type { Continuation, FailedTest, IgnoredStretch, Rule } from "../../packs/format.ts";
import { allOf, OUTPUT } from "../../packs/output.ts";
import type { Basis } from "../basis.ts";
import type { Sign } from "../sign.ts";

/** The entries of all formats that can apply to one output. */
export interface Applicable {
  causes: { basis: Basis; rule: Rule }[];
  trailers: (string | Sign)[];
  continuations: Continuation[];
  failedTests: FailedTest[];
  ignored: IgnoredStretch[];
}

export function applicableIn(text: string): Applicable {
  const known: Applicable = { causes: [], trailers: [], continuations: [], failedTests: [], ignored: [] };
  for (const { trailers, failedTasks } of OUTPUT) {
    if (trailers) addPresent(known.trailers, trailers, text);
    if (failedTasks) addPresent(known.trailers, failedTasks, text);
  }
  for (const { name, traceback = false, tagged = false, only, causes, continuations, failedTests, ignored } of allOf(
    "formats",
  )) {
    if (only && !text.includes(only)) continue;
    if (causes)
      for (const rule of causes)
        if (text.includes(rule.has)) known.causes.push({ basis: { name, traceback, tagged, class: rule.class }, rule });
    if (continuations) addPresent(known.continuations, continuations, text);
    if (failedTests) addPresent(known.failedTests, failedTests, text);
    if (ignored) addPresent(known.ignored, ignored, text);
  }
  return known;
}

function addPresent<T extends string | Sign>(present: T[], signs: T[], text: string): void {
  for (const sign of signs) if (text.includes(typeof sign === "string" ? sign : sign.has)) present.push(sign);
}
