import { lists } from "../support/word-list.ts";
import type { Job } from "./job.ts";

/** These write a file only through a redirection. `echo` and `cat` are too often the start of an edit to be listed. */
const READERS = "ls pwd date sleep true : grep rg head tail wc which clear env";
const GIT_READER = /^git (?:status|diff|log|show)\b/;

export function mayEdit({ shape, text }: Job): boolean {
  return text.includes(">") || !(lists(READERS, shape) || GIT_READER.test(shape));
}

/** The commands before a job on its own line that may have edited files: `sed -i … && pytest`. Empty if none. */
export function editingBefore(job: Job, jobs: Job[]): string {
  const earlier = jobs.slice(0, Math.max(0, jobs.indexOf(job))).filter(mayEdit);
  return earlier.map(({ text }) => text).join("\n");
}
