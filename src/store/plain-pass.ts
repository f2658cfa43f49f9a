import type { Job } from "../command/job.ts";
import type { PlainFiles } from "../process/child.ts";
import { JOURNAL_LIMIT, paths, SHARED_FILE, tallyLine } from "./layout.ts";

/** A launcher comes this early in a command, or is not looked for. */
const LEADING_WORDS = 32;

/** The words of these jobs that could be the start of a protocol's failed invocation. */
export function launcherWords(jobs: Job[]): string[] {
  return jobs.map(({ launcher }) => launcher.split(" ")[0] ?? "");
}

/** Whether a pass of a command with these words might retire a protocol. It takes no look at the memory. */
export function mayRetire(words: string[], store: string, root: string, { exists }: PlainFiles): boolean {
  if (exists(`${root}/${SHARED_FILE}`)) return true;
  for (const word of words.slice(0, LEADING_WORDS)) if (exists(paths.launcher(store, word))) return true;
  return false;
}

/** Counts a pass, unless a failure is open for it to close or to be a step of. False if it was not counted. */
export function countPass(store: string, tree: string, { exists, append }: PlainFiles): boolean {
  const line = tallyLine({ ms: Date.now(), tree, outcome: "pass" });
  return !exists(paths.open(store, tree)) && append(paths.journal(store), line, JOURNAL_LIMIT);
}
