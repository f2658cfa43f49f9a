import { advisedParts } from "../../learning/advice/advice.ts";
import { isDegraded } from "../../learning/advice/trust.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import type { DiskContext } from "../disk-context.ts";

/**
 * Shares the fixes among these that have now worked twice, if the settings say so, or else suggests it. Returns what to
 * say. `maySuggest` is asked last, as a suggestion that nobody sees must not be used up.
 */
export async function shareProven(
  learned: MemoryRecord[],
  context: DiskContext,
  maySuggest: () => boolean,
): Promise<string> {
  const proven = learned
    .filter((record) => record.kind === "scar")
    .filter(
      (scar) => scar.origin === "own" && scar.successes >= 2 && !isDegraded(scar) && advisedParts(scar).length > 0,
    );
  // A job's checkout is nobody's, and a file that changes under a hook stops the commit.
  const isUnattended = ["CI", "GITHUB_ACTIONS", "GIT_INDEX_FILE"].some((name) => process.env[name]);
  if (proven.length === 0 || isUnattended) return "";
  const { shareUnasked } = await import("./unasked.ts");
  let phrase = "";
  context.aside(() => {
    phrase = shareUnasked(proven, context, maySuggest);
  });
  return phrase;
}
