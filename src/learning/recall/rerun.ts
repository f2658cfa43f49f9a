import { posix } from "node:path";
import { commandText, type Job } from "../../command/job.ts";
import { withoutCheckout } from "../../command/relative.ts";
import type { Advice } from "../advice/advice.ts";
import { faultOf } from "../episodes/blame.ts";
import { holdsPath, sameItems, without } from "../fix/change.ts";
import { retryText } from "../fix/fix.ts";
import type { Plan } from "../fix/kinds.ts";
import { partsOfKind } from "../fix/part.ts";
import type { Ran } from "../run.ts";
import type { Met, Situation } from "./situation.ts";

/** A command, and the directory that it runs in. */
export interface Placed {
  cmd: string;
  dir: string;
}

/** What a change to the command comes to today. */
export interface Commands {
  /** The command to show: the one that passed if it covers today's work, else `rerun`. */
  command: Placed | null;
  /** Today's command with the change. Null if the fix is not in the command, or does not fit it. */
  rerun: Placed | null;
  /** The command replaces today's, and is not known to have been run as it stands. */
  instead: boolean;
}

/** Whether the command that ended an episode does all of today's work. */
function covers({ retry: { work, text } }: Advice, job: Job): boolean {
  if (!work) return true;
  const selects =
    work.selection.length === 0 || (job.selection.length > 0 && without(job.selection, work.selection).length === 0);
  return (
    work.shape === job.shape &&
    selects &&
    job.flags.every((flag) => flag.split(/=(.*)/s).every((piece) => text.includes(piece))) &&
    sameItems(work.operands, job.operands) &&
    without(work.filters, job.filters).length === 0
  );
}

/** Today's command as the plan has changed it. A flag belongs to its tool, and a relative path to its directory. */
function rerunOf(plan: Plan, advice: Advice, { attempt: { job, dir } }: Ran): Placed | null {
  const rewrites = partsOfKind(advice.parts, "rewrite");
  // `--with x` after `uv run` is that launcher's, whatever it starts.
  const [, ...launcher] = job.launcher.split(" ");
  const addsFlag = rewrites.some(
    ({ to, after = "", named }) => (after || to[0]?.startsWith("-")) && !named && !launcher.includes(after),
  );
  const addsPath =
    plan.variables.some(holdsPath) ||
    plan.sources.some((cmd) => /^source '?[\w.]/.test(cmd)) ||
    rewrites.some(({ to, how }) => !how && /^\.*\w*\//.test(to[0] ?? ""));
  if (!plan.words || (addsFlag && job.shape !== advice.failed.shape) || (addsPath && dir !== advice.failed.dir))
    return null;
  const settings = job.settings.filter(({ name }) => !plan.variables.some((variable) => variable.name === name));
  const prefix = [...plan.sources, job.prefix].join(" && ");
  const cmd = commandText({ prefix, settings, text: plan.words.join(" ") }, plan.variables);
  return { cmd, dir: posix.join(plan.dir, job.missedCd ?? ".") };
}

export function commandFor(plan: Plan, advice: Advice, met: Met, { ran }: Situation): Commands {
  const { retry, failed, parts } = advice;
  const replaces = partsOfKind(parts, "rewrite").some(({ from, named }) => from.length > 0 && (named || retry.work));
  const stored = { cmd: retryText(advice), dir: retry.dir };
  if (!ran) return { command: stored, rerun: null, instead: replaces };
  const { job, dir } = ran.attempt;
  // Of a bare conclusion, only the command is known, and not how to make it of another.
  if (!retry.work && !replaces && partsOfKind(parts, "rewrite").length > 0) {
    const placed = { ...stored, dir: retry.dir === failed.dir ? dir : retry.dir };
    return { command: placed, rerun: placed, instead: false };
  }
  const rerun = rerunOf(plan, advice, ran);
  const isOwn = faultOf(met, job) || partsOfKind(parts, "path").length > 0;
  const holds = covers(advice, job) && (rerun ? rerun.dir === retry.dir && !replaces && !isOwn : !replaces);
  const shown = holds ? stored : rerun;
  const command = shown && { ...shown, cmd: withoutCheckout(shown.cmd, ran.env.root, shown.dir) };
  return { command, rerun: rerun ?? command, instead: replaces || command?.cmd !== stored.cmd };
}
