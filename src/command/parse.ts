import type { Job } from "./job.ts";
import { quote } from "./quote.ts";
import { scriptIn } from "./shell-call.ts";
import { simpleJob } from "./simple.ts";

/** The jobs in an argument list. The shell parser loads only if the arguments hold a script. */
export async function argvJobs(argv: string[]): Promise<Job[]> {
  const job = simpleJob(argv.map((value) => ({ value, text: quote(value) })));
  const script = scriptIn(argv);
  if (script === undefined) return [job];
  const { scriptJobs } = await import("./script.ts");
  return scriptJobs(script, job.settings).map((inner) => ({ ...inner, wrapped: inner.wrapped || job.wrapped }));
}

/** The job that a command line is about: its last that does more than look around. */
export function mainJob<Some extends Job>(jobs: Some[]): Some | undefined {
  return jobs.findLast(({ role }) => role !== "look") ?? jobs.at(-1);
}
