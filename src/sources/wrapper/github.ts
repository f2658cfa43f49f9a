import { appendFileSync, statSync } from "node:fs";
import { summaryOf } from "../../views/github.ts";

/** With more, GitHub drops the step's whole summary. */
const SUMMARY_LIMIT = 1024 * 1024;

/** Adds a hint to the summary of the step that is running, if there is room. */
export function addToSummary(hint: string): void {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return;
  const text = summaryOf(hint);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || (stats.isFile() && stats.size + Buffer.byteLength(text) <= SUMMARY_LIMIT)) appendFileSync(path, text);
  } catch {
    // A container may have the variable without the file. The annotation has said the same.
  }
}
