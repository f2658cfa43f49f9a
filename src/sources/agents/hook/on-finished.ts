import type { Site } from "../../../app/disk-context.ts";
import { mayEdit } from "../../../command/editing.ts";
import { isIgnored } from "../../../command/ignored.ts";
import type { Job } from "../../../command/job.ts";
import { mainJob } from "../../../command/parse.ts";
import { areOnlyLooks } from "../../../command/step.ts";
import { nodeFiles } from "../../../process/node-files.ts";
import { complaintsIn } from "../../../reading/complaints.ts";
import { mayEndHabit } from "../../../store/guide/watched.ts";
import { countPass, launcherWords, mayRetire } from "../../../store/plain-pass.ts";
import { isBorg } from "../../../support/name.ts";
import { directoryOf } from "../../../workspace/locate.ts";
import type { Finished, Origin } from "../event.ts";
import { reportedJobs } from "../reported-jobs.ts";
import { FACTS } from "./context-file.ts";
import { directoryOfEvent, type HookCall, siteAt } from "./hook-call.ts";
import { admit } from "./reports.ts";

/** As in the wrapper, a pass that closes nothing, retires nothing and is no step of any fix is only counted. */
function wasCounted(jobs: Job[], { exit, interrupted, output }: Finished, { store, worktree }: Site): boolean {
  const isUnderBorg = (job: Job): boolean => job.wrapped || isBorg(job.shape.split(" ")[0] ?? "");
  const onlyLooks = areOnlyLooks(jobs);
  if (exit !== 0 || interrupted || jobs.some(isUnderBorg) || complaintsIn(output).length > 0) return false;
  const teaches =
    !onlyLooks &&
    (jobs.some(({ status }) => status !== "known") || mayRetire(launcherWords(jobs), store, worktree.root, nodeFiles));
  if (mayEndHabit(jobs, store, worktree.tree, nodeFiles)) return false;
  return !teaches && countPass(store, worktree.tree, onlyLooks, nodeFiles);
}

/** Recalls and learns from a command that an agent ran. Returns what the model should be told. */
export async function onFinished(event: Origin & Finished, hookCall: HookCall): Promise<string> {
  const cwd = directoryOfEvent(event);
  const jobs = reportedJobs(event);
  const main = mainJob(jobs);
  const site = main && (await siteAt(directoryOf(main, cwd), hookCall));
  const isObserved = site && !isIgnored(main, site.settings.ignore);
  // Most of an agent's commands only read. They bound no other command's edits, so their reports are not kept.
  if (isObserved && !jobs.some(mayEdit) && wasCounted(jobs, event, site)) {
    hookCall.explain("it passed, and only looked around");
    return "";
  }
  const span = isObserved && admit(event, hookCall);
  if (!span) {
    hookCall.explain("the command is not observed: it is only builtins, is to be ignored, or was reported already");
    return "";
  }
  if (!wasCounted(jobs, event, site))
    return (await import("./feed.ts")).feed({ event, jobs, cwd, ...span }, site, hookCall);
  if (main.role !== "look") hookCall.contextFile.forget((key) => key !== FACTS.streak);
  hookCall.explain("it passed, and no failure that it could end is open here");
  return "";
}
