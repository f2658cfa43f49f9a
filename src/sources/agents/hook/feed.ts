import type { Tell } from "../../../app/context.ts";
import { type DiskContext, diskContext, type Site } from "../../../app/disk-context.ts";
import { ingest } from "../../../app/ingest/ingest.ts";
import { placed } from "../../../app/placed.ts";
import { shareProven } from "../../../app/sharing/proven.ts";
import type { Job } from "../../../command/job.ts";
import { mainJob } from "../../../command/parse.ts";
import type { Entry } from "../../../learning/journal.ts";
import type { Journal } from "../../../learning/ports.ts";
import type { MemoryRecord } from "../../../learning/records.ts";
import type { Run } from "../../../learning/run.ts";
import { type Finished, isInterrupted } from "../event.ts";
import { hintLine } from "../hint-line.ts";
import { attributeCalls, attributeEntries } from "./attribute.ts";
import { breakerLine } from "./breaker.ts";
import { FACTS } from "./context-file.ts";
import type { HookCall } from "./hook-call.ts";
import { outputOf } from "./output.ts";
import type { Span } from "./reports.ts";
import { hasSpoken, innerEntries, unwrappedJobs } from "./wrapped.ts";

export interface Report extends Span {
  event: Finished;
  jobs: Job[];
  cwd: string;
}

function runOf({ event, jobs, cwd, start }: Report, session: string, { settings }: Site): Run {
  let output: string | undefined;
  return {
    jobs,
    cwd,
    env: null,
    session,
    via: "agent",
    start,
    end: Date.now(),
    exit: event.exit,
    interrupted: isInterrupted(event),
    output: () => (output ??= outputOf(event, settings)),
  };
}

/** Takes a run through the pipeline, and returns what was journalled. */
async function ingestHeard(run: Run, context: DiskContext, tell: Tell): Promise<Entry[]> {
  const entries: Entry[] = [];
  const journal: Journal = {
    since: (tree, ms) => context.journal.since(tree, ms),
    append(entry) {
      entries.push(entry);
      context.journal.append(entry);
    },
  };
  // In a read-only store this fails, but only after the hint has been told.
  const learned: MemoryRecord[] = [];
  context.aside(() => learned.push(...ingest(run, { ...context, journal }, tell)));
  await shareProven(learned, context, () => false);
  return entries;
}

/** Everything that a finished command leads to. Returns the lines for the model. */
export async function feed(report: Report, site: Site, hookCall: HookCall): Promise<string> {
  const { session, contextFile, explain } = hookCall;
  const context = diskContext(site);
  const run = runOf(report, session, site);
  const main = mainJob(run.jobs);
  if (!main) return "";

  const spoke = hasSpoken(report.event.output);
  const inner = innerEntries(run, report.previous, spoke, context);
  attributeCalls(run.jobs, report.event, context, session);
  attributeEntries(inner, spoke, context, hookCall);

  const lines: string[] = [];
  const tell: Tell = (hint) => {
    // Where nothing can be noted, a hint too many is better than none.
    const news = !site.settings.quiet && !spoke && (contextFile.claim(FACTS.told(hint.record.id)) ?? true);
    if (news) lines.push(hintLine(hint));
    else explain(`${hint.record.id} is not told: borg is quiet, or the context holds it already`);
    return news;
  };
  const entries = await ingestHeard({ ...run, jobs: unwrappedJobs(run, main, inner) }, context, tell);
  context.aside(() => {
    const runs = [...inner.filter(({ via }) => via === "run"), ...entries];
    lines.push(breakerLine(runs, placed(main, run, context), context, contextFile));
  });
  return site.settings.quiet ? "" : lines.filter(Boolean).join("\n");
}
