import { lookUp } from "../packs/commands.ts";
import type { Job } from "./job.ts";
import { withNarrowing } from "./request.ts";
import { simpleJob } from "./simple.ts";
import { toolNamed } from "./tool-named.ts";
import { typedWords, unquoted } from "./words.ts";

export function carriesFlags(name: string): boolean {
  return lookUp(({ flagVariables }) => flagVariables, name) !== undefined;
}

/** The job, narrowed or forced by the flags in a variable. They reach their tool through `make` or a script too. */
export function withCarried(job: Job, name: string, value: string): Job {
  const command = lookUp(({ flagVariables }) => flagVariables, name)?.[1];
  if (!command) return job;
  const flags = toolNamed(command)?.dashless ? value.replace(/^(?=[a-z]+(?: |$))/i, "-") : value;
  const words = typedWords(`${command} ${flags}`).map((text) => ({ text, value: unquoted(text) }));
  const carried = simpleJob(words);
  const selection = carried.shape === job.shape ? [...job.selection, ...carried.selection] : job.selection;
  return { ...withNarrowing(job, carried), selection };
}
