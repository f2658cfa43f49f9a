import type { Job } from "../../command/job.ts";
import { scriptJobs } from "../../command/script.ts";
import type { Result } from "./event.ts";

/** The jobs of a command that an agent ran, whether a hook reports it or a transcript. */
export function reportedJobs({ command, background }: Result & { command: string }): Job[] {
  return scriptJobs(command).map((job) => (background ? { ...job, status: "background" } : job));
}
