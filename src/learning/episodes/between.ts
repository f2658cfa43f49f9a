import { commandText } from "../../command/job.ts";
import { canBeStep, setsEnvironment } from "../../command/step.ts";
import { typedWords } from "../../command/words.ts";
import { without } from "../fix/change.ts";
import type { ReadFile } from "../fix/patch.ts";
import type { Entry } from "../journal.ts";
import type { Edits } from "../ports.ts";
import type { Attempt } from "./attempt.ts";
import type { EnvironmentPrint } from "./environment.ts";
import type { FailedRun } from "./open-failure.ts";

/** Everything that borg saw between a failure and the run that may end it. */
export interface Between {
  /** The worktree's journal from the failure on, and its services. */
  entries: Entry[];
  /** The journal before the failure, which only steps need. */
  earlier(): Entry[];
  edits: Edits | null;
  read: ReadFile;
  /** The environment in which the job last failed. */
  lastEnvironment: EnvironmentPrint;
}

export type Sighting = Pick<Entry, "start" | "ms" | "session" | "cmd" | "editing">;

/** The latest run of the failed job that showed an error. */
export function lastSighting(fp: string | undefined, { attempt }: FailedRun, entries: Entry[]): Sighting {
  const shows = ({ shape, fps = [], via }: Entry): boolean =>
    shape === attempt.job.shape && via !== "log" && (!fp || fps.includes(fp));
  return (
    entries.findLast((entry) => entry.outcome === "fail" && shows(entry)) ?? {
      ...attempt,
      cmd: commandText(attempt.job),
    }
  );
}

/** The runs that could have changed something between a failure and a later run. */
export function runsBetween({ attempt: failed, alongside }: FailedRun, later: Attempt, entries: Entry[]): Entry[] {
  const retries = entries.filter(({ shape }) => shape === failed.job.shape);
  const sessions = [failed, later, ...retries].map(({ session }) => session);
  // `cargo fmt` has the shape of `cargo fmt --check`, and is what cures it.
  const checks = entries.filter(({ ms, step }) => ms === failed.ms && !step).map(({ shape }) => shape);
  const rerun = without(
    [failed.job.shape, ...alongside],
    canBeStep(failed.job) ? checks : [...checks, failed.job.shape],
  );
  // `pip install wheel` has the shape of `pip install lxml`.
  const installsOther = (cmd: string): boolean =>
    failed.job.role === "package" &&
    without(typedWords(cmd), typedWords(commandText(failed.job))).some((word) => /^[\w@][^=]*$/.test(word));
  return entries.filter(
    ({ step, ms, start, session, typed, shape, outcome, cmd }) =>
      step &&
      outcome !== "fail" &&
      ms > failed.ms &&
      // What started during the later run was its own doing.
      start <= later.start &&
      // An agent's session is about its own task. A person moves between terminals.
      (typed || sessions.includes(session)) &&
      (session === later.session || !setsEnvironment({ text: cmd })) &&
      (!rerun.includes(shape) || (shape === failed.job.shape && installsOther(cmd))),
  );
}

/** When a file must have changed for the error not to have been seen since. */
export function editedAfter({ start, ms, editing }: Sighting): number {
  return editing ? ms : start;
}
