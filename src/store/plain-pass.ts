import type { Job } from "../command/job.ts";
import type { PlainFiles } from "../process/child.ts";
import { JOURNAL_LIMIT, paths, SHARED_FILE, tallyLine } from "./layout.ts";

/** A launcher comes this early in a command, or is not looked for. */
const LEADING_WORDS = 32;
const SEARCHED_BYTES = 4 * 1024 * 1024;

/** The words of these jobs that could be the start of a protocol's failed invocation. */
export function launcherWords(jobs: Job[]): string[] {
  return jobs.map(({ launcher }) => launcher.split(" ")[0] ?? "");
}

/** Whether the shared file may hold a protocol whose launcher is one of these words. Nothing is parsed. */
function mayBeShared(words: string[], root: string, { read }: PlainFiles): boolean {
  const bytes = read(`${root}/${SHARED_FILE}`, SEARCHED_BYTES);
  if (!bytes) return false;
  if (bytes.length > SEARCHED_BYTES) return true;
  const text = new TextDecoder().decode(bytes);
  return text.includes('"protocol"') && words.some((word) => text.includes(`"${word}"`) || text.includes(`"${word} `));
}

/** Whether a pass of a command with these words might retire a protocol. It takes no look at the memory. */
export function mayRetire(words: string[], store: string, root: string, files: PlainFiles): boolean {
  const leading = words.slice(0, LEADING_WORDS);
  for (const word of leading) if (files.exists(paths.launcher(store, word))) return true;
  return mayBeShared(leading, root, files);
}

/** Counts a pass, unless a failure is open for it to close or to be a step of. False if it was not counted. */
export function countPass(store: string, tree: string, onlyLooks: boolean, { exists, append }: PlainFiles): boolean {
  const line = tallyLine({ ms: Date.now(), tree, outcome: "pass" });
  const concerned = onlyLooks ? paths.openLooks(store, tree) : paths.open(store, tree);
  return !exists(concerned) && append(paths.journal(store), line, JOURNAL_LIMIT);
}
