import { lists } from "../support/word-list.ts";
import { commandsOf, type Job } from "./job.ts";

/** These write a file only through a redirection. `echo` and `cat` are too often the start of an edit to be listed. */
const READERS = "ls pwd date sleep true : grep rg head tail wc which clear env";
const GIT_READER = /^git (?:status|diff|log|show)\b/;
const IN_PLACE = / -i\b/;

function onlyPrints({ shape, text }: Job): boolean {
  return !text.includes(">") && (lists(READERS, shape) || GIT_READER.test(shape));
}

/** A later stage of its pipeline may be what edits: `grep -l rate | xargs sed -i …`. */
export function mayEdit(job: Job): boolean {
  return !onlyPrints(job) || !!job.beside?.some((stage) => !onlyPrints(stage) && IN_PLACE.test(stage.text));
}

/** The commands before a job on its own line that may have edited files: `sed -i … && pytest`. Empty if none. */
export function editingBefore(job: Job, jobs: Job[]): string {
  const earlier = jobs.slice(0, Math.max(0, jobs.indexOf(job))).filter(mayEdit);
  return commandsOf(earlier)
    .map(({ text }) => text)
    .join("\n");
}
