import { mainJob } from "../../command/parse.ts";
import { isRoutine } from "../../command/routine.ts";
import { scriptJobs } from "../../command/script.ts";
import type { Entry } from "../../learning/journal.ts";
import { hasFix } from "../../learning/lessons.ts";
import { isSameFile } from "../../learning/named-files.ts";
import { isPresent } from "../../learning/patch.ts";
import { isListed, type Listed, type Scar } from "../../learning/records.ts";
import { isDegraded } from "../../learning/trust.ts";
import { MASK } from "../../secrets/mask.ts";
import { NAME } from "../../text/name.ts";
import { printable, printableLine } from "../../text/printable.ts";
import { Refusal } from "../../text/refusal.ts";
import { GAPS, quotedCommand } from "../../views/wording.ts";
import { patchProblem } from "../../workspace/apply.ts";
import type { DiskContext } from "../context.ts";
import { recordsHere } from "../records/search.ts";
import { driftedVariables, rerunFor } from "./rerun.ts";

const HOUR_MS = 3_600_000;

/** What `fix` is about to do. Commands run where the failure did. */
export interface FixPlan {
  record: Listed;
  failure: Entry;
  patch: string;
  steps: string[];
  rerun: string;
  /** Why `--yes` does not cover it. */
  caution: string | undefined;
}

/** Whether a later run has passed in this failure's place. */
export function hasPassed(failure: Entry, { journal }: DiskContext): boolean {
  return journal
    .since(failure.tree, failure.ms)
    .some(
      ({ outcome, ms, cmd, dir, closed = [] }) =>
        outcome === "pass" &&
        ms > failure.ms &&
        ((cmd === failure.cmd && dir === failure.dir) || closed.some(({ fp }) => failure.fps?.includes(fp))),
    );
}

function lastFailure(context: DiskContext, session: string): Entry {
  const { journal, workspace, settings } = context;
  const entries = journal.since(workspace.tree, Date.now() - settings.openHours * HOUR_MS);
  const failure = entries.findLast(
    (entry) => entry.outcome === "fail" && entry.via !== "log" && entry.session === session,
  );
  if (!failure) throw new Refusal(`nothing has failed in this session and worktree; run it with \`${NAME} run\` first`);
  if (hasPassed(failure, context))
    throw new Refusal(`${quotedCommand(failure.cmd)} has passed since it failed; there is nothing to fix`);
  return failure;
}

function recordFor(failure: Entry, context: DiskContext): Listed {
  const records = recordsHere(context).filter(isListed);
  const hinted = records.find(({ id }) => id === failure.hint);
  // A scar may have arrived since the failure, but one that was passed over then does not apply now.
  const arrived = (record: Listed): boolean =>
    record.kind === "scar" && !!failure.fps?.includes(record.fp) && (record.origin !== "own" || record.ms > failure.ms);
  const record = hinted ?? records.find((each) => arrived(each) && !isDegraded(each));
  if (record) return record;
  if (failure.hint) throw new Refusal(`there is only a lead, which is never run; \`${NAME} show last\` shows it`);
  throw new Refusal(`no fix is known for the last failure of ${quotedCommand(failure.cmd)}`);
}

function unchanged(why: string, { id }: Listed): Refusal {
  return new Refusal(`nothing was changed: ${why}; \`${NAME} show ${id}\` shows the fix`);
}

/** The patch that is still to be applied. */
function patchOf(scar: Scar, { files = [] }: Entry, { workspace }: DiskContext): string {
  const { local_to } = scar;
  if (scar.patch && local_to && !files.some((file) => isSameFile(local_to, file)))
    throw unchanged(`the patch that was kept mended such an error in ${printable(local_to, 100)}`, scar);
  if (!hasFix(scar)) throw unchanged(`there is only a note: ${scar.note}`, scar);
  if (scar.fix_moved) throw unchanged(`the fix came with ${scar.fix_moved}`, scar);
  if (scar.patch_gap) throw unchanged(GAPS[scar.patch_gap], scar);
  const problem = scar.patch ? patchProblem(workspace.root, scar.patch) : undefined;
  if (!problem) return scar.patch;
  const present = isPresent(scar.patch, workspace.read);
  if (present && (scar.fix_cmd || scar.fix_steps.length > 0)) return "";
  throw unchanged(present ? "the patch is in place already" : `the patch no longer applies (${problem})`, scar);
}

function cautionFor(
  { record, failure, steps, rerun }: Omit<FixPlan, "caution">,
  context: DiskContext,
): string | undefined {
  if (record.origin !== "own") return `this fix is ${record.origin}: someone else wrote it`;
  const unknown = steps.find((step) => !isRoutine(scriptJobs(step)));
  if (unknown) return `${quotedCommand(unknown)} is not a well-known install or build step`;
  // Without its `TARGET=staging`, the same words may do something else. Only hashes of the values were kept.
  const drifted = driftedVariables(record, failure, context);
  if (drifted.length > 0) return `the command failed with another value of ${drifted.join(", ")} than it would get now`;
  // The same error may have been fixed under a command that does something else: `deploy.py --prod`.
  const sameWork = record.shape === failure.shape && ["test", "lint", "build"].includes(failure.role);
  const [failed, again] = [failure.cmd, rerun].map((command) => mainJob(scriptJobs(command)));
  if (failed?.text === again?.text || record.failed_cmd === failure.cmd) return undefined;
  if (sameWork && !again?.redirected) return undefined;
  return `${quotedCommand(rerun)} is another command than the one that failed`;
}

/** The fix for a session's last failure here. Refuses if any part of it cannot be done exactly. */
export function planFix(context: DiskContext, session: string): FixPlan {
  const failure = lastFailure(context, session);
  const record = recordFor(failure, context);
  const plan = {
    record,
    failure,
    patch: record.kind === "scar" ? patchOf(record, failure, context) : "",
    steps: record.kind === "scar" ? record.fix_steps : [],
    rerun: rerunFor(record, failure, context),
  };
  for (const text of [...plan.steps, plan.rerun]) {
    if (text.includes(MASK)) throw unchanged(`${quotedCommand(text)} has a masked secret`, record);
    if (text.endsWith("…")) throw unchanged(`${quotedCommand(text, 80)} was cut`, record);
    // A person must be able to read all that they agree to.
    if (printableLine(text) !== text) throw unchanged(`${quotedCommand(text)} has hidden characters`, record);
  }
  return { ...plan, caution: cautionFor(plan, context) };
}
