import { canBeStep, commandText, type Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { occasionOf } from "../../learning/attempt.ts";
import type { Entry } from "../../learning/journal.ts";
import { isPortable } from "../../learning/lessons.ts";
import { outcomeOf, shapesAlongside } from "../../learning/outcome.ts";
import { recall } from "../../learning/recall.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import { read } from "../../reading/read.ts";
import type { Mask } from "../../secrets/mask.ts";
import { maskFor, placed } from "../placed.ts";
import { knowledgeOf, situationOf } from "../recall.ts";
import type { Context, Observed, Run, Tell } from "../run.ts";
import { countMisses } from "./misses.ts";
import { openFailure } from "./on-failure.ts";
import { learnFromPass } from "./on-pass.ts";

function observedJob(job: Job, main: boolean, run: Run, mask: Mask, context: Context): Observed | undefined {
  const ran = placed(job, run, context, mask);
  return ran && { run, ...ran, outcome: outcomeOf(job, main, run), alongside: shapesAlongside(job, run).map(mask) };
}

function entryOf({ run, attempt, outcome }: Observed, repo: string): Entry {
  const { job, dir, start, editing } = attempt;
  return {
    ...occasionOf(attempt),
    start,
    ...(editing ? { editing } : {}),
    via: run.via,
    outcome,
    repo,
    shape: job.shape,
    role: job.role,
    cmd: commandText(job),
    dir,
    ...(canBeStep(job) ? { step: isPortable(job) ? "portable" : "own" } : {}),
  };
}

function actedOn(records: MemoryRecord[], session: string, { ledger }: Context): Pick<Entry, "followed"> {
  for (const { id } of records) ledger.add(session, "acted", id);
  return records.length > 0 ? { followed: records.map(({ id }) => id) } : {};
}

function observeOther(now: Observed, context: Context): MemoryRecord[] {
  if (now.outcome === "unknown") context.explain(`the outcome of \`${now.attempt.job.shape}\` is unknown`);
  const { records, closed } = now.outcome === "pass" ? learnFromPass(now, context) : { records: [], closed: [] };
  const again = records.filter(({ successes }) => successes > 1);
  context.journal.append({
    ...entryOf(now, context.workspace.repo),
    ...actedOn(again, now.attempt.session, context),
    ...(closed.length > 0 ? { closed } : {}),
  });
  for (const record of records) context.explain(`learned ${record.kind} ${record.id}`);
  return records;
}

function observeFailure(now: Observed, context: Context, tell: Tell): void {
  const { run, attempt, env } = now;
  const { workspace, patterns, explain } = context;
  const status = run.exit && attempt.job.status === "known" ? { exit: run.exit } : {};
  const finding = read(run.output(), { ...status, patterns, mask: env.mask });
  const situation = { ...situationOf(finding, workspace.root, attempt.dir), ran: { attempt, env } };
  const hint = recall(situation, knowledgeOf(context));
  const told = hint && tell(hint);

  const [cause] = finding.causes;
  explain(cause ? `read ${finding.kind} ${cause.fp} (${cause.class}): ${cause.line}` : "the output names no error");
  if (!hint) explain("no scar, protocol or lead applies");
  if (told) context.ledger.add(attempt.session, "named", hint.record.id);
  const followed = countMisses(now, situation, context);
  context.journal.append({
    ...entryOf(now, workspace.repo),
    ...actedOn(followed, attempt.session, context),
    ...status,
    kind: finding.kind,
    class: finding.class,
    files: [...new Set(situation.causes.flatMap(({ file }) => file ?? []))],
    fps: finding.causes.map(({ fp }) => fp),
    ...(cause ? { error_line: cause.line, evidence: cause.evidence } : {}),
    ...(hint ? { hint: hint.record.id } : {}),
    ...(hint && !told ? { untold: true } : {}),
  });
  openFailure(now, situation, finding.failedTests, context);
}

/** Takes one run through the pipeline, and returns what it taught. `tell` gets a hint before any git work is done. */
export function observe(run: Run, context: Context, tell: Tell): MemoryRecord[] {
  const mask = maskFor(run, context);
  const main = mainJob(run.jobs);
  // Look-arounds beside the main job are not worth a line in the journal.
  return run.jobs
    .filter((job) => job === main || job.role !== "look")
    .flatMap((job) => {
      const now = observedJob(job, job === main, run, mask, context);
      if (now?.outcome === "fail") observeFailure(now, context, tell);
      return now && now.outcome !== "fail" ? observeOther(now, context) : [];
    });
}
