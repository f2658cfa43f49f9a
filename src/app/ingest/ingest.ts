import { commandText, type Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { canBeStep } from "../../command/step.ts";
import type { Entry } from "../../learning/journal.ts";
import { type Reading, resultsOf } from "../../learning/outcome.ts";
import { keys, type MemoryRecord } from "../../learning/records.ts";
import type { Observed, Run } from "../../learning/run.ts";
import type { Situation } from "../../learning/suggestion.ts";
import type { Finding } from "../../reading/finding.ts";
import { read } from "../../reading/read.ts";
import type { Mask } from "../../secrets/mask.ts";
import { whyAdvised } from "../../views/reasons.ts";
import type { Context, Tell } from "../context.ts";
import { maskFor, placed } from "../placed.ts";
import { recall, situationOf } from "../recall.ts";
import { endEpisodes } from "./end-episodes.ts";
import { entryOf } from "./entry.ts";
import { countMisses } from "./misses.ts";
import { openEpisodes } from "./open-episodes.ts";
import { retireProtocols } from "./protocols.ts";

/** Each job of a line is weighed against the others, so of a longer line the middle is left out. */
const JOBS_AT_EACH_END = 50;

export function readingOf({ output, exit, jobs }: Run, mask: Mask, { patterns, memory }: Context): Reading {
  const status = exit && jobs.at(-1)?.status === "known" && jobs.at(-1)?.role !== "look" ? { exit } : {};
  let finding: Finding | undefined;
  return {
    finding: () => (finding ??= read(output(), { ...status, patterns, mask })),
    isKnown: ({ fp }) => !!memory.get(keys.scar(fp)),
  };
}

/** A failure that has had its hint. */
interface Failure {
  situation: Situation;
  followed: MemoryRecord[];
  /** What the journal keeps of it. */
  fields: Partial<Entry>;
}

function recallFor(now: Observed, finding: Finding, done: Observed[], context: Context, tell: Tell): Failure {
  const { run, attempt } = now;
  const { explain } = context;
  const situation = situationOf(
    finding,
    context,
    now,
    done.map((each) => commandText(each.attempt.job)),
  );
  const { hint, fits } = recall(situation, context);
  const told = hint && tell(hint);

  const [cause] = finding.causes;
  explain(cause ? `read ${finding.kind} ${cause.fp} (${cause.class}): ${cause.line}` : "the output names no error");
  for (const [scar, fit] of fits) explain(() => whyAdvised(scar, fit));
  if (!hint) explain("no scar, protocol or lead applies");
  if (told) context.ledger.add(attempt.session, "named", hint.record.id);
  const fields: Partial<Entry> = {
    place: attempt.place,
    ...(run.exit && attempt.job.status === "known" ? { exit: run.exit } : {}),
    kind: finding.kind,
    class: finding.class,
    files: [...new Set(situation.causes.flatMap(({ file }) => file ?? []))],
    fps: finding.causes.map(({ fp }) => fp),
    ...(cause ? { error_line: cause.line, evidence: cause.evidence } : {}),
    ...(hint ? { hint: hint.record.id } : {}),
    ...(hint && !told ? { untold: true } : {}),
  };
  return { situation, fields, followed: countMisses(now, situation, fits, context) };
}

function learnFrom(now: Observed, failure: Failure | undefined, context: Context): MemoryRecord[] {
  const { journal, ledger, workspace, explain } = context;
  if (now.outcome === "unknown") explain(`the outcome of \`${now.attempt.job.shape}\` is unknown`);
  if (now.outcome === "pass") retireProtocols(now, context);
  const { records, closed } = endEpisodes(now, context);
  const followed = (failure?.followed ?? records.filter(({ successes }) => successes > 1)).map(({ id }) => id);
  for (const id of followed) ledger.add(now.attempt.session, "acted", id);
  journal.append({
    ...entryOf(now, workspace.repo),
    ...failure?.fields,
    ...(followed.length > 0 ? { followed } : {}),
    ...(closed.length > 0 ? { closed } : {}),
  });
  for (const record of records) explain(`learned ${record.kind} ${record.id}`);
  if (failure) openEpisodes(now, failure.situation, context);
  return records;
}

/** Takes one run, from any source, through the pipeline, and returns what it taught. `tell` gets a hint before any git work is done. */
export function ingest(whole: Run, context: Context, tell: Tell): MemoryRecord[] {
  const mask = maskFor(whole, context);
  const run = {
    ...whole,
    jobs: whole.jobs.filter((_, at, all) => at < JOBS_AT_EACH_END || at >= all.length - JOBS_AT_EACH_END),
  };
  const main = mainJob(run.jobs);
  // Look-arounds beside the main job are not worth a line in the journal, unless one has failed.
  const matters = (job: Job): boolean => job === main || job.role !== "look" || canBeStep(job);
  const observed = [...resultsOf(run, readingOf(run, mask, context))].flatMap(([job, result]): Observed[] => {
    const ran = placed(job, run, context, mask);
    const isWanted =
      ran && (matters(job) || result.finding || context.open.get(ran.attempt.job.shape, ran.attempt.place));
    return isWanted ? [{ run, ...ran, ...result }] : [];
  });
  const at = observed.findIndex(({ finding }) => finding);
  const failing = observed[at];
  const failure = failing?.finding && recallFor(failing, failing.finding, observed.slice(0, at), context, tell);
  return observed.flatMap((now) => learnFrom(now, now === failing ? failure : undefined, context));
}
