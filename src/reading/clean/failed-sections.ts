import { allOf } from "../../packs/output.ts";

const SECTIONS = allOf("sections");

/** The indexes of an output's lines, without those of the steps that are known to have passed. */
export function inFailedSections(output: string, texts: string[]): number[] {
  let kept = [...texts.keys()];
  for (const { has, failed } of SECTIONS) {
    const belongs = output.includes(has) && failed(kept.map((index) => texts[index] ?? ""));
    if (belongs) kept = kept.filter((_, at) => belongs(at));
  }
  return kept;
}
