import { commandText, type Setting } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { scriptJobs } from "../../command/script.ts";
import { isDegraded } from "../../learning/advice/trust.ts";
import { directoryFor, essence, withoutCd } from "../../learning/fix/change.ts";
import type { Omission } from "../../learning/fix/kinds.ts";
import { type Edit, partsOfKind } from "../../learning/fix/part.ts";
import { borrowedRewrite } from "../../learning/recall/family.ts";
import type { Placed } from "../../learning/recall/rerun.ts";
import { fitOf, type Suggestion } from "../../learning/recall/suggestion.ts";
import { isListed, type Listed, type Protocol, type Scar } from "../../learning/records.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Refusal } from "../../support/refusal.ts";
import { GAPS, quotedCommand } from "../../views/wording.ts";
import type { DiskContext } from "../disk-context.ts";
import { knowledgeOf } from "../recall.ts";
import { recordsHere } from "../records/search.ts";
import type { LastFailure } from "./failure.ts";

/** What a record asks for and is still to be done. */
export interface Work {
  edits: Edit[];
  steps: Placed[];
  rerun: Placed;
  /** The variables that the rerun sets. */
  variables: Setting[];
  /** A step that keeps running. */
  service?: string | undefined;
  /** An edited file that the error named when it was cured, and does not name today. */
  unnamed?: string | undefined;
}

export function unchanged(why: string, { id }: Listed): Refusal {
  return new Refusal(`nothing was changed: ${why}; \`${NAME} show ${id}\` shows the fix`);
}

function workOf(
  { edits, steps, rerun, command, rewrites, variables }: Suggestion,
  scar: Scar,
  { entry }: LastFailure,
): Work {
  if (rewrites.length > 0 && !command) throw unchanged("the fix does not fit this command", scar);
  return { edits, steps, variables, rerun: rerun ?? { cmd: entry.cmd, dir: entry.dir } };
}

function scarWork(scar: Scar, failure: LastFailure): Work {
  const { situation } = failure;
  const cause = situation.causes.find(({ fp }) => fp === scar.fp);
  const fit = cause && fitOf(scar, cause, situation);
  if (!fit)
    throw unchanged(scar.note ? `there is only a note: ${scar.note}` : "it is not known yet what mattered", scar);
  const { advice, suggestion, omitted } = fit;
  const reasons: Record<Omission, string> = {
    stale: "the fix no longer applies",
    elsewhere: `the fix mended such an error in ${printable(advice.failed.file ?? "another place", 100)}`,
    "in place": "the fix is in place already",
  };
  const omission = (["elsewhere", "stale"] as const).find((each) => [...omitted.values()].includes(each));
  const isInPlace = advice.parts.every((part) => omitted.has(part));
  if (!suggestion || omission === "stale")
    throw unchanged(
      omission || isInPlace ? reasons[omission ?? "in place"] : "the fix does not fit this command",
      scar,
    );
  const gap = suggestion.edits.find((edit) => edit.gap)?.gap;
  if (suggestion.moved) throw unchanged(`the fix came with ${suggestion.moved}`, scar);
  if (gap) throw unchanged(GAPS[gap], scar);
  return {
    ...workOf(suggestion, scar, failure),
    service: partsOfKind(advice.parts, "step").find((step) => step.service && !omitted.has(step))?.cmd,
    unnamed: suggestion.edits.find(
      ({ path }) => path === advice.failed.file && ![cause.file, ...situation.files].includes(path),
    )?.path,
  };
}

/** A protocol that only sets variables is added to the command that failed. Any other is run as it passed. */
function protocolWork({ cmd, change }: Protocol, { ran: { attempt } }: LastFailure): Work {
  const { job } = attempt;
  const sets = change?.settings.map(({ name }) => name) ?? [];
  // The text of a stored command is all that is run, so a setting is taken from there.
  const variables = mainJob(scriptJobs(cmd))?.settings.filter(({ name }) => sets.includes(name)) ?? [];
  const settings = [...job.settings.filter(({ name }) => !sets.includes(name)), ...variables];
  const rerun =
    variables.length > 0 && variables.length === essence(change).length
      ? { cmd: commandText({ ...job, settings }), dir: attempt.dir }
      : { cmd: withoutCd(cmd, change), dir: change ? directoryFor(attempt, change) : attempt.dir };
  return { edits: [], steps: [], rerun, variables };
}

/** The record that a failure's hint came from, or else its error's scar, and what it asks for. */
export function workFor(failure: LastFailure, context: DiskContext): { record: Listed; work: Work } {
  const { entry, situation } = failure;
  const records = recordsHere(context).filter(isListed);
  const isItsScar = (record: Listed): boolean => record.kind === "scar" && !!entry.fps?.includes(record.fp);
  const record =
    records.find(({ id }) => id === entry.hint) ??
    (entry.hint ? undefined : records.find((each) => isItsScar(each) && !isDegraded(each)));
  if (record?.kind === "protocol") return { record, work: protocolWork(record, failure) };
  if (record && isItsScar(record)) {
    // Where the user's own fix does not apply, the hint was a colleague's.
    const met = situation.causes.find(({ fp }) => fp === record.fp);
    const fits = (scar: Scar): boolean => !!met && !isDegraded(scar) && !!fitOf(scar, met, situation)?.suggestion;
    const scar = [...(met ? knowledgeOf(context).scars(met) : [])].find(fits) ?? record;
    return { record: scar, work: scarWork(scar, failure) };
  }
  const [cause] = situation.causes;
  const borrowed = record && cause && borrowedRewrite(cause, situation, knowledgeOf(context).family);
  if (borrowed) return { record: borrowed.record, work: workOf(borrowed.suggestion, borrowed.record, failure) };
  throw new Refusal(
    entry.hint
      ? `there is only a lead, which is never run; \`${NAME} show last\` shows it`
      : `no fix is known for the last failure of ${quotedCommand(entry.cmd)}`,
  );
}
