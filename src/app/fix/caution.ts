import { commandText, type Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { isRoutine } from "../../command/routine.ts";
import { scriptJobs } from "../../command/script.ts";
import { destroys } from "../../command/step.ts";
import { flagName, typedWords, unquoted } from "../../command/words.ts";
import { differingVariables } from "../../learning/episodes/environment.ts";
import { latestEnvironment } from "../../learning/episodes/open-failure.ts";
import { isIncidental, isSearchPath } from "../../learning/episodes/variables.ts";
import { without } from "../../learning/fix/change.ts";
import type { Listed } from "../../learning/records.ts";
import { printable } from "../../support/printable.ts";
import { quotedCommand } from "../../views/wording.ts";
import type { DiskContext } from "../disk-context.ts";
import type { LastFailure } from "./failure.ts";
import type { Work } from "./work.ts";

const RAISES_RIGHTS = /\b(?:sudo|doas|su)\b/;

function ofSteps({ steps }: Work, { workspace }: DiskContext): string | undefined {
  const isPlain = (jobs: Job[], dir: string): boolean =>
    isRoutine(
      jobs.map((job) => ({ ...job, cd: job.cd || dir })),
      process.env,
    ) && jobs.every((job) => workspace.locate(job, `${workspace.root}/${dir}`));
  const unknown = steps.find(({ cmd, dir }) => !isPlain(scriptJobs(cmd), dir));
  return unknown && `${quotedCommand(unknown.cmd)} is not a well-known install or build step`;
}

/** Without its `DRY_RUN=1`, the same words do something else. Only hashes of the values were kept. */
function ofVariables({ variables }: Work, { open, ran }: LastFailure): string | undefined {
  const before = open && latestEnvironment(open);
  if (!before) return "its variables were not kept";
  const isLonger = ({ name, text }: Work["variables"][number]): boolean =>
    isSearchPath(name) && text.includes(`:$${name}`);
  const changed = variables.find((variable) => variable.name in before.prints && !isLonger(variable));
  if (changed) return `the fix changes the ${changed.name} that the command was given`;
  const drifted = differingVariables(before, ran.env).filter((name) => !isIncidental(name));
  const others = without(
    drifted,
    variables.map(({ name }) => name).filter((name) => !(name in before.prints)),
  );
  return others.length > 0
    ? `the command failed with another value of ${others.join(", ")} than it would get now`
    : undefined;
}

/** A rerun may gain words. With one less or one changed, as `--env staging`, it may be aimed at something else. */
function ofWords(record: Listed, { rerun }: Work, { ran: { attempt } }: LastFailure): string | undefined {
  const [failed, again] = [attempt.job, mainJob(scriptJobs(rerun.cmd))];
  const other = `${quotedCommand(rerun.cmd)} is another command than the one that failed`;
  if (again?.shape !== failed.shape || again.prefix !== failed.prefix || (again.redirected && !failed.redirected))
    return other;
  if (RAISES_RIGHTS.test(again.launcher) && !RAISES_RIGHTS.test(failed.launcher))
    return `${quotedCommand(rerun.cmd)} runs as another user`;
  const [before = [], after = []] = [failed, again].map((job) => typedWords(commandText(job)).map(unquoted));
  const added = without(again.flags, failed.flags);
  const overridden = failed.flags.find((flag) => added.map(flagName).includes(flagName(flag)));
  const [lost = overridden] = without(before, after).filter((word) => !/^\w*PATH=/.test(word));
  if (lost) return `the fix changes or drops ${quotedCommand(lost, 80)}`;
  if (without(again.forcing, failed.forcing).length > 0 || without(again.operands, failed.operands).length > 0)
    return other;
  if (rerun.dir !== attempt.dir && destroys(rerun.cmd))
    return `${quotedCommand(rerun.cmd)} would run in another directory`;
  // The flag may have been learned on a command that does something else: `deploy.py --prod`.
  const isSameWork = ["test", "lint", "build"].includes(failed.role) || record.failed_cmd === commandText(failed);
  return added.length === 0 || isSameWork ? undefined : other;
}

/** Why `--yes` does not cover a fix, so that a person must agree to it at a terminal. */
export function cautionFor(record: Listed, work: Work, failure: LastFailure, context: DiskContext): string | undefined {
  if (record.origin !== "own") return `this fix is ${record.origin}: someone else wrote it`;
  if (failure.entry.unfinished) return "the command had input or a setting that a rerun would lack";
  if (work.unnamed) return `today's error does not name ${printable(work.unnamed, 100)}, which the patch changes`;
  return ofSteps(work, context) ?? ofWords(record, work, failure) ?? ofVariables(work, failure);
}
