import { commandsOf, type Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { canBeStep } from "../../command/step.ts";
import { type Reading, resultsOf } from "../../learning/episodes/outcome.ts";
import type { Entry } from "../../learning/journal.ts";
import type { Situation } from "../../learning/recall/situation.ts";
import { keys, type MemoryRecord } from "../../learning/records.ts";
import type { Observed, Result, Run } from "../../learning/run.ts";
import type { Finding } from "../../reading/finding.ts";
import { read } from "../../reading/read.ts";
import type { Mask } from "../../secrets/mask.ts";
import { whyAdvised } from "../../views/reasons.ts";
import type { Context, Tell } from "../context.ts";
import { countUnneeded, watchHabits } from "../guide/upkeep.ts";
import { maskFor, placed } from "../placed.ts";
import { recall, situationOf } from "../recall.ts";
import { endEpisodes } from "./end-episodes.ts";
import { entryOf } from "./entry.ts";
import { countMisses, countReturns } from "./misses.ts";
import { openEpisodes } from "./open-episodes.ts";
import { retireProtocols } from "./protocols.ts";
import { nearestRetries, type Retries } from "./retries.ts";

/** Each job of a line is weighed against the others, so of a longer line the middle is left out. */
const JOBS_AT_EACH_END = 50;

export function readingOf({ output, exit, jobs }: Run, mask: Mask, { patterns, memory }: Context): Reading {
  const status = exit && jobs.at(-1)?.status === "known" && jobs.at(-1)?.role !== "look" ? { exit } : {};
  let finding: Finding | undefined;
  return {
    finding: () => (finding ??= read(output(), { ...status, patterns, mask })),
    findingOf: (line) => read(line, { patterns, mask }),
    isKnown: ({ fp }) => !!memory.get(keys.scar(fp)),
  };
}

/** What the jobs of one command line share. */
interface Line {
  retries: Retries;
  matters(now: Observed): boolean;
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
    [...done, now].map((each) => entryOf(each, context.workspace.repo)),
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
  countReturns(now, hint?.kind === "alike" ? [hint.record] : fits.keys(), context);
  return { situation, fields, followed: countMisses(now, situation, fits, context) };
}

function learnFrom(now: Observed, failure: Failure | undefined, line: Line, context: Context): MemoryRecord[] {
  const { journal, ledger, workspace, explain } = context;
  if (now.outcome === "unknown" && line.matters(now)) explain(`the outcome of \`${now.attempt.job.shape}\` is unknown`);
  if (now.outcome === "pass") retireProtocols(now, context);
  const { records, closed } = endEpisodes(now, line.retries, context);
  watchHabits(records, context);
  if (now.outcome === "pass") countUnneeded(now, context);
  // Look-arounds beside the main job are not worth a line in the journal, unless one has failed or ended a failure.
  if (!line.matters(now) && closed.length === 0) return records;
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
  const results = resultsOf(run, readingOf(run, mask, context));
  const observe = (job: Job, result: Result): Observed[] => {
    const ran = placed(job, run, context, mask);
    return ran ? [{ run, ...ran, ...result }] : [];
  };
  const matter = [...results].filter(
    ([job, { finding }]) => finding || job === main || job.role !== "look" || canBeStep(job),
  );
  const observed = new Map(matter.flatMap(([job, result]) => observe(job, result).map((now) => [job, now] as const)));
  const jobs = [...observed.values()];
  const at = jobs.findIndex(({ finding }) => finding);
  const failing = jobs[at];
  const failure = failing?.finding && recallFor(failing, failing.finding, jobs.slice(0, at), context, tell);

  // Any simple command of the line, a filter or a loop's body too, may retry what failed a moment ago.
  const others = ([job, { unfinished }]: [Job, Result]): Observed[] =>
    commandsOf([job]).flatMap((each) => {
      const inner = { outcome: "unknown", ...(unfinished ? { unfinished } : {}) } as const;
      return observed.get(each) ?? observe(each, results.get(each) ?? inner);
    });
  const all = context.open.any() ? [...new Set([...results].slice(0, 2 * JOBS_AT_EACH_END).flatMap(others))] : jobs;
  const line: Line = { retries: nearestRetries(all, context), matters: (now) => jobs.includes(now) };
  return all.flatMap((now) => learnFrom(now, now === failing ? failure : undefined, line, context));
}
