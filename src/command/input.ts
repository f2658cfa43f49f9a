import type { Job } from "./job.ts";
import { quote } from "./quote.ts";

/** Jobs that were given input from outside their words: a file, or null for input that cannot be had again. */
export function withInput(jobs: Job[], file: string | null | undefined): Job[] {
  if (file === undefined) return jobs;
  return jobs.map((job) =>
    file !== null && jobs.length === 1 && !job.redirected && !job.cd
      ? { ...job, text: `${job.text} < ${quote(file)}`, operands: [...job.operands, file] }
      : { ...job, adrift: true },
  );
}
