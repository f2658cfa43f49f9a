import { commandText, type Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { isRoutine } from "../../command/routine.ts";
import { scriptJobs } from "../../command/script.ts";
import { typedWords } from "../../command/words.ts";
import { essence, without } from "../../learning/change.ts";
import { type Edit, partsOfKind } from "../../learning/episode.ts";
import type { Entry } from "../../learning/journal.ts";
import { commandFrom } from "../../learning/recall.ts";
import { isListed, type Listed, type Protocol, type Scar } from "../../learning/records.ts";
import { fitOf, type Omission, type Ran } from "../../learning/suggestion.ts";
import { isDegraded } from "../../learning/trust.ts";
import { MASK } from "../../secrets/mask.ts";
import { NAME } from "../../support/name.ts";
import { printable, printableLine } from "../../support/printable.ts";
import { Refusal } from "../../support/refusal.ts";
import { GAPS, quotedCommand } from "../../views/wording.ts";
import { patchProblem } from "../../workspace/apply.ts";
import type { DiskContext } from "../disk-context.ts";
import { situationOf } from "../recall.ts";
import { recordsHere } from "../records/search.ts";
import { asRerun, driftedVariables, lastFailure } from "./failure.ts";

const RAISES_RIGHTS = /\b(?:sudo|doas|su)\b/;

/** What a record asks for. Commands run where the failure did. */
interface Work {
  edits: Edit[];
  steps: string[];
  rerun: string;
  /** The variables that the rerun sets. */
  sets: string[];
}

/** What `fix` is about to do. */
export interface FixPlan extends Work {
  record: Listed;
  failure: Entry;
  patch: string;
  /** Why `--yes` does not cover it. */
  caution: string | undefined;
}

function recordFor(failure: Entry, context: DiskContext): Listed {
  const records = recordsHere(context).filter(isListed);
  const isItsScar = (record: Listed): boolean => record.kind === "scar" && !!failure.fps?.includes(record.fp);
  // Another error's scar was only a lead for this one.
  const hinted = records.find(
    (record) => record.id === failure.hint && (record.kind === "protocol" || isItsScar(record)),
  );
  const record = hinted ?? records.find((each) => isItsScar(each) && !isDegraded(each));
  if (failure.hint && !hinted)
    throw new Refusal(`there is only a lead, which is never run; \`${NAME} show last\` shows it`);
  if (!record) throw new Refusal(`no fix is known for the last failure of ${quotedCommand(failure.cmd)}`);
  return record;
}

function unchanged(why: string, { id }: Listed): Refusal {
  return new Refusal(`nothing was changed: ${why}; \`${NAME} show ${id}\` shows the fix`);
}

/** What mattered in a scar and is still to be done. */
function scarWork(scar: Scar, failure: Entry, ran: Ran, context: DiskContext): Work {
  const open = context.open.get(ran.attempt.job.shape, ran.attempt.place);
  const file = open?.errors.find(({ cause }) => cause.fp === scar.fp)?.cause.file ?? failure.files?.[0] ?? null;
  const failedTests = open?.marks.at(-1)?.failedTests ?? [];
  // Asked for outright, a step is run even if it has been since the error appeared.
  const situation = { ...situationOf({ causes: [], files: [], failedTests }, context, ran), stepsSince: () => [] };
  const fit = fitOf(scar, { fp: scar.fp, file }, situation);
  if (!fit)
    throw unchanged(scar.note ? `there is only a note: ${scar.note}` : "it is not known yet what mattered", scar);
  const { advice, suggestion, omitted } = fit;
  const reasons: Record<Omission, string> = {
    stale: "the fix no longer applies",
    elsewhere: `the fix mended such an error in ${printable(advice.failed.file ?? "another place", 100)}`,
    "in place": "the fix is in place already",
  };
  const omission = (["stale", "elsewhere"] as const).find((each) => [...omitted.values()].includes(each));
  if (!suggestion || omission === "stale") throw unchanged(reasons[omission ?? "in place"], scar);
  const { edits, steps, rerun, moved } = suggestion;
  const gap = edits.find((edit) => edit.gap)?.gap;
  if (moved) throw unchanged(`the fix came with ${moved}`, scar);
  const service = partsOfKind(advice.parts, "step").find((step) => step.service && !omitted.has(step));
  if (service) throw unchanged(`${quotedCommand(service.cmd)} keeps running, so start it in another terminal`, scar);
  if (gap) throw unchanged(GAPS[gap], scar);
  return {
    edits,
    steps,
    rerun: rerun ?? failure.cmd,
    sets: partsOfKind(advice.parts, "variable").map(({ name }) => name),
  };
}

/** A protocol that only sets variables is added to the command that failed. Any other is run as it passed. */
function protocolWork(protocol: Protocol, ran: Ran): Work {
  const { job } = ran.attempt;
  const sets = protocol.change?.settings.map(({ name }) => name) ?? [];
  // The text of a stored command is all that is run, so a setting is taken from there.
  const needed = mainJob(scriptJobs(protocol.cmd))?.settings.filter(({ name }) => sets.includes(name)) ?? [];
  const onlySets = needed.length > 0 && needed.length === essence(protocol.change).length;
  const settings = [...job.settings.filter(({ name }) => !sets.includes(name)), ...needed];
  return {
    edits: [],
    steps: [],
    rerun: onlySets ? commandText({ ...job, settings }) : commandFrom(protocol, ran),
    sets,
  };
}

function cautionFor(record: Listed, { steps, rerun, sets }: Work, ran: Ran, context: DiskContext): string | undefined {
  if (record.origin !== "own") return `this fix is ${record.origin}: someone else wrote it`;
  const isPlain = (jobs: Job[]): boolean =>
    isRoutine(jobs, process.env) && jobs.every((job) => context.workspace.locate(job, ran.env.cwd));
  const unknown = steps.find((step) => !isPlain(scriptJobs(step)));
  if (unknown) return `${quotedCommand(unknown)} is not a well-known install or build step`;
  // Without its `TARGET=staging`, the same words may do something else. Only hashes of the values were kept.
  const drifted = without(driftedVariables(ran, context), sets);
  if (drifted.length > 0) return `the command failed with another value of ${drifted.join(", ")} than it would get now`;
  // The same error may have been fixed under a command that does something else: `deploy.py --prod`.
  const failed = ran.attempt.job;
  const again = mainJob(scriptJobs(rerun));
  if (again && RAISES_RIGHTS.test(again.launcher) && !RAISES_RIGHTS.test(failed.launcher))
    return `${quotedCommand(rerun)} runs as another user`;
  const addsNothing = !!again && without(typedWords(again.text), typedWords(failed.text)).length === 0;
  const isSameJob = again?.shape === failed.shape && (!again.redirected || failed.redirected);
  const onlyRespelled = isSameJob && without(again.flags, failed.flags).length === 0;
  const sameWork = ["test", "lint", "build"].includes(failed.role) || record.failed_cmd === commandText(failed);
  return addsNothing || onlyRespelled || (isSameJob && sameWork)
    ? undefined
    : `${quotedCommand(rerun)} is another command than the one that failed`;
}

/** The fix for a session's last failure here. Refuses if any part of it cannot be done exactly. */
export function planFix(context: DiskContext, session: string): FixPlan {
  const failure = lastFailure(context, session);
  const record = recordFor(failure, context);
  const ran = asRerun(failure, context);
  const work = record.kind === "scar" ? scarWork(record, failure, ran, context) : protocolWork(record, ran);
  for (const text of [...work.steps, work.rerun]) {
    if (text.includes(MASK)) throw unchanged(`${quotedCommand(text)} has a masked secret`, record);
    if (text.endsWith("…")) throw unchanged(`${quotedCommand(text, 80)} was cut`, record);
    // A person must be able to read all that they agree to.
    if (printableLine(text) !== text) throw unchanged(`${quotedCommand(text)} has hidden characters`, record);
  }
  const patch = work.edits.map((edit) => edit.patch).join("");
  const problem = patch && patchProblem(context.workspace.root, patch);
  if (problem) throw unchanged(`${problem}`, record);
  return { ...work, record, failure, patch, caution: cautionFor(record, work, ran, context) };
}
