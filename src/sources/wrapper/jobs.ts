import type { Job } from "../../command/job.ts";
import { argvJobs, mainJob } from "../../command/parse.ts";
import { areOnlyLooks } from "../../command/step.ts";

/** The jobs that this borg observes. Those under another `borg run` are that one's. */
export async function ownJobs(
  argv: string[],
  parsed?: Job[],
): Promise<{ jobs: Job[]; main: Job | undefined; onlyLooks: boolean }> {
  const jobs = parsed ?? (await argvJobs(argv)).filter(({ wrapped }) => !wrapped);
  return { jobs, main: mainJob(jobs), onlyLooks: areOnlyLooks(jobs) };
}
