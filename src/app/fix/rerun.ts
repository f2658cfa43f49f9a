import { commandText } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { cdFor, commandFrom, essence } from "../../learning/change.ts";
import { environmentChanges } from "../../learning/environment.ts";
import type { Entry } from "../../learning/journal.ts";
import { latestEnvironment } from "../../learning/open-failure.ts";
import type { Listed } from "../../learning/records.ts";
import { placed } from "../placed.ts";
import type { Context } from "../run.ts";

function sets({ change }: Listed, name: string): boolean {
  return !!change?.settings.some((setting) => setting.name === name);
}

/** The command that tries a record's fix on this failure. It keeps what the fix does not change. */
export function rerunFor(record: Listed, failure: Entry, { workspace }: Context): string {
  const command = record.kind === "scar" ? record.fix_cmd : record.cmd;
  if (!command) return failure.cmd;
  const { change } = record;
  const [failed, passed] = [failure.cmd, command].map((text) => mainJob(scriptJobs(text)));
  const here = (failed && workspace.locate(failed, `${workspace.root}/${failure.dir}`)) ?? {
    dir: failure.dir,
    place: null,
  };
  if (!change || !failed || !passed || failed.shape !== passed.shape) return commandFrom(here, command, change);

  // The text of a stored command is all that is run, so a setting is taken from there.
  const needed = passed.settings.filter(({ name }) => sets(record, name));
  const kept = failed.settings.filter(({ name }) => !sets(record, name));
  if (needed.length > 0 && needed.length === essence(change).length)
    return commandText({ ...failed, settings: [...kept, ...needed] });
  if (kept.length === 0) return commandFrom(here, command, change);
  return cdFor(here, change) + commandText({ ...passed, settings: needed }, kept);
}

/** The variables that had other values when the command failed than a rerun from here would give them. */
export function driftedVariables(record: Listed, failure: Entry, context: Context): string[] {
  const jobs = scriptJobs(failure.cmd);
  const job = mainJob(jobs);
  const cwd = `${context.workspace.root}/${failure.dir}`;
  const call = { jobs, cwd, env: process.env, session: failure.session, start: failure.start, end: failure.ms };
  const now = job && placed(job, call, context);
  const open = now && context.open.get(failure.shape, now.attempt.place);
  const before = open && latestEnvironment(open);
  if (!job || !now || !before) return [];
  const { settings } = environmentChanges(before, now.env, open.marks.at(-1)?.clues ?? "", job.reads);
  return settings.map(({ name }) => name).filter((name) => !sets(record, name));
}
