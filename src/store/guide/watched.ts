import type { Job } from "../../command/job.ts";
import type { PlainFiles } from "../../process/child.ts";
import { baseName } from "../../support/base-name.ts";
import { hash64 } from "../../support/hash.ts";
import { paths } from "../layout.ts";

const FILE_LIMIT = 32 * 1024;

/** A word as it is watched for: a hash, so that nothing of a forgotten command stays, and the same from any folder. */
export function markOf(word: string): string {
  const name = /^\w+=/.exec(word)?.[0] ?? baseName(word);
  return hash64(name.replace(/["'\\]/g, "")).slice(0, 8);
}

/** Each line is a record's key, the marks that a command must have, and those that it must not, between tabs. */
export function watchedLines(path: string, { read }: Pick<PlainFiles, "read">): string[] {
  const bytes = read(path, FILE_LIMIT);
  return bytes ? new TextDecoder().decode(bytes).split("\n").filter(Boolean) : [];
}

/** The keys of the habits that a command may have done without. */
export function keysWatching(lines: string[], words: string[], variables: string[]): string[] {
  const marks = new Set([...words, ...variables.map((name) => `${name}=`)].map(markOf));
  return lines.flatMap((line) => {
    const [key = "", all = "", none = ""] = line.split("\t");
    const has = (mark: string): boolean => marks.has(mark);
    return all.split(" ").every(has) && !none.split(" ").some(has) ? key : [];
  });
}

/** Whether a pass of these jobs, or of these words, might show that a habit is not needed. It takes no look at the memory. */
export function mayEndHabit(command: Job[] | string[], store: string, tree: string, files: PlainFiles): boolean {
  const path = paths.habits(store, tree);
  if (!files.exists(path)) return false;
  const wordsOf = ({ text, settings }: Job): string[] => [
    ...text.split(/\s+/),
    ...settings.map(({ name }) => `${name}=`),
  ];
  const all = typeof command[0] === "string" ? [command as string[]] : (command as Job[]).map(wordsOf);
  const lines = watchedLines(path, files);
  return all.some((words) => keysWatching(lines, words, Object.keys(process.env)).length > 0);
}
