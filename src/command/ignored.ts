import type { Job } from "./job.ts";

/** Whether a job starts with one of these commands, as typed or by its shape. */
export function isIgnored({ shape, text }: Job, ignore: string[]): boolean {
  return ignore.some((start) => [shape, text].some((words) => `${words} `.startsWith(`${start.trim()} `)));
}
