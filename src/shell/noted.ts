import { scriptJobs } from "../command/script.ts";
import { observe } from "../observe/observe.ts";
import type { Context } from "../observe/run.ts";

const RECORD = "\x1e";
const FIELD = "\x1f";

/** Takes in the commands that a shell noted: for each, when it ended, its status, its directory and its text. */
export function observeNoted(noted: string, session: string, context: Context): void {
  for (const record of noted.split(RECORD)) {
    const [ms, status, cwd, command] = record.split(FIELD);
    const end = Number(ms);
    if (!command || !cwd || status !== "0" || !Number.isFinite(end)) continue;
    if (context.journal.since(context.workspace.tree, end).some((entry) => entry.via === "shell")) continue;
    const jobs = scriptJobs(command).filter(({ wrapped }) => !wrapped);
    const run = { jobs, cwd, env: null, session, start: end, end, exit: 0, interrupted: false, output: () => "" };
    observe({ ...run, via: "shell" }, context, () => false);
  }
}
