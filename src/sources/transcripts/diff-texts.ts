import { diff } from "../../support/diff.ts";
import type { FileChange } from "./transcript.ts";

const FARTHEST_LINE = 100_000;

/** As much of a file's two texts as a unified diff of it shows. The lines between its hunks are left blank. */
export function textsOfDiff(unified: unknown): FileChange["texts"] {
  try {
    const [patch, ...others] = diff().parsePatch(String(unified));
    if (!patch?.hunks.length || others.length > 0) return undefined;
    // Copilot shows a file's last line break as one more empty line.
    const last = patch.hunks.at(-1)?.lines;
    if (last?.at(-1) === " ") last.pop();
    const [before, after]: [string[], string[]] = [[], []];
    for (const { oldStart, lines } of patch.hunks) {
      if (oldStart > FARTHEST_LINE) return undefined;
      while (before.length < oldStart - 1) for (const side of [before, after]) side.push("\n");
      for (const [at, line] of lines.entries()) {
        const text = line.slice(1) + (lines[at + 1]?.startsWith("\\") ? "" : "\n");
        if (line.startsWith(" ") || line.startsWith("-")) before.push(text);
        if (line.startsWith(" ") || line.startsWith("+")) after.push(text);
      }
    }
    return { before: patch.oldFileName === "/dev/null" ? null : before.join(""), after: after.join(""), whole: false };
  } catch {
    return undefined;
  }
}
