import { canBeStep } from "../../command/step.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Run } from "../../learning/run.ts";
import type { Context } from "../context.ts";
import { placed } from "../placed.ts";
import { entryOf } from "./entry.ts";

/** The entries of commands that have started and not ended, as possible steps. */
export function serviceEntries(run: Run, context: Context): Entry[] {
  return run.jobs.filter(canBeStep).flatMap((job) => {
    const ran = placed(job, run, context);
    const entry = ran && entryOf({ run, ...ran, outcome: "unknown", unfinished: true }, context.workspace.repo);
    return entry ? { ...entry, service: true } : [];
  });
}
