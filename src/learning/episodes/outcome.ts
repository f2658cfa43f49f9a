import { commandsOf, type Job, workOf } from "../../command/job.ts";
import { QUOTING } from "../../packs/system/looks.ts";
import { complaintsIn } from "../../reading/complaints.ts";
import type { Cause, Finding } from "../../reading/finding.ts";
import { failedTasks } from "../../reading/structure/failed-tasks.ts";
import { summaryOutcome } from "../../reading/structure/summary.ts";
import type { Result, Round, Run } from "../run.ts";
import { blamedBy, isComplaint } from "./blame.ts";

/** Looks that cannot be what made a command line fail. */
const HARMLESS = ["echo", "printf", "true", ":", "pwd", "date", "sleep", "wait"];

const TIMED_OUT = 124;
const SIGNALLED = 128;

/** How the rules may read a run's output. */
export interface Reading {
  finding(): Finding;
  /** What one line of it says by itself. */
  findingOf(line: string): Finding;
  /** Whether the memory knows this error. */
  isKnown(cause: Cause): boolean;
}

/** Whether a job's output can be trusted to be about itself, and to end in a summary. */
function isRunner(job: Job): boolean {
  return ["test", "lint", "build", "package"].includes(workOf(job));
}

/** The job that the output itself holds to account. */
function namedCulprit(jobs: Job[], { causes: [cause], failedTests }: Finding, tasks: string[]): Job | undefined {
  const tests = failedTests.length > 0 ? jobs.filter((job) => workOf(job) === "test") : [];
  const blamed = cause && blamedBy(cause, jobs);
  return (
    jobs.find(({ shape }) => tasks.includes(shape.slice(shape.lastIndexOf(" ") + 1))) ??
    jobs.find((job) => job === blamed) ??
    (tests.length === 1 ? tests[0] : undefined)
  );
}

/** The job that a failure is put down to, when the output does not say: the last that does real work. */
function likelyCulprit(jobs: Job[]): Job | undefined {
  const works = (job: Job): boolean => isRunner(job) || job.role === "script";
  return jobs.findLast(works) ?? jobs.findLast(({ role }) => role !== "look") ?? jobs.at(-1);
}

/** Whether the output of jobs whose status is hidden shows that one of them failed. */
function showsFailure(
  jobs: Job[],
  hidden: Job[],
  reading: Reading,
  summary: string | undefined,
  tasks: string[],
): boolean {
  if (hidden.some(isRunner) && (summary === "fail" || tasks.length > 0)) return true;
  if (summary === "pass" || jobs.some(({ shape }) => QUOTING.test(shape))) return false;
  return reading.finding().causes.some((cause, nth) => (nth === 0 && cause.marked) || reading.isKnown(cause));
}

/** Whether the output of a job that has not ended shows a failure. */
export function roundFails(job: Job, output: string, reading: Reading): boolean {
  return showsFailure([job], [job], reading, isRunner(job) ? summaryOutcome(output) : undefined, []);
}

function resultOfRound({ result }: Round, reading: Reading): Result {
  return result === "failed"
    ? { outcome: "fail", finding: reading.finding() }
    : { outcome: "unknown", clean: true, unfinished: true };
}

/** What the status and the output say of each job. Those that are known not to have run are left out. */
function resultsOfJobs(run: Run, reading: Reading): Map<Job, Result> {
  const { jobs, exit } = run;
  // A watcher never passes, but it can die of an error. An agent's are stopped from outside, as is one under `timeout`.
  const died = run.via === "run" && !!exit && exit !== TIMED_OUT && exit < SIGNALLED;
  const ended = jobs.filter(({ watch, status }) => !run.interrupted && (!watch || died) && status !== "background");
  const decisive = ended.filter(({ status }) => status === "known" && exit !== null);
  const hidden = ended.filter((job) => !decisive.includes(job) && job.role !== "look" && !job.idle);
  const output = hidden.length > 0 || exit !== 0 ? run.output() : "";
  const summary = hidden.some(isRunner) ? summaryOutcome(output) : undefined;
  const tasks = jobs.length > 1 || hidden.length > 0 ? failedTasks(output) : [];

  // The status of `make | tail; ls` says less about the line's work than its output does.
  const byStatus = exit !== 0 ? decisive.filter(({ shape }) => jobs.length === 1 || !HARMLESS.includes(shape)) : [];
  const byOutput =
    byStatus.every(({ role }) => role === "look") &&
    hidden.length > 0 &&
    showsFailure(jobs, hidden, reading, summary, tasks);
  const possible = byOutput ? hidden : byStatus;
  const named = possible.length > 1 ? namedCulprit(possible, reading.finding(), tasks) : undefined;
  const culprit = named ?? likelyCulprit(possible);
  const suspects = named
    ? []
    : possible.filter((job) => job !== culprit && job.role !== "look" && job.role !== "generic");

  function resultOf(job: Job): Result | undefined {
    if (!ended.includes(job)) return { outcome: "unknown", unfinished: true };
    if (job === culprit)
      return { outcome: "fail", finding: reading.finding(), suspects: suspects.map(({ shape }) => shape) };
    if (decisive.includes(job)) {
      if (exit === 0) return { outcome: "pass" };
      const isEarlier = !!culprit && jobs.indexOf(job) < jobs.indexOf(culprit);
      if (named && !byOutput) return isEarlier ? { outcome: "pass" } : undefined;
      return isEarlier ? { outcome: "unknown" } : { outcome: "unknown", unfinished: true };
    }
    if (job.conditional) return { outcome: "unknown", unfinished: true };
    // A status that is not a later look's or a filter's may be that of something which kept the job from running.
    const isAccountedFor = culprit
      ? culprit.role === "look" && !byOutput && jobs.indexOf(culprit) > jobs.indexOf(job)
      : !exit || job.shown === "filtered";
    if (!isAccountedFor) return { outcome: "unknown" };
    // With two runners in one output, a summary could be either's.
    const alone = hidden.every((other) => other === job || workOf(other) !== workOf(job));
    const passed =
      summary === "pass" && alone && job === likelyCulprit(hidden.filter((other) => workOf(other) !== "lint"));
    if (passed) return { outcome: "pass" };
    if (!hidden.includes(job)) return { outcome: "unknown" };
    // Tests that ran end in a summary. With a complaint in its place, they may never have started.
    const mayHaveDied = workOf(job) === "test" && !summary && reading.finding().causes.length > 0;
    return mayHaveDied ? { outcome: "unknown" } : { outcome: "unknown", clean: true };
  }
  return new Map(
    jobs.flatMap((job) => {
      const result = resultOf(job);
      return result ? [[job, result] as const] : [];
    }),
  );
}

/** The simple command that the line's error blames, or else that a complaint anywhere in its output does. */
function blamedIn(run: Run, results: Map<Job, Result>, reading: Reading): [Job, Finding] | undefined {
  const suspects = commandsOf(run.jobs.filter((job) => job.status !== "background")).filter(
    (job) => job.status !== "known" || run.exit !== 0,
  );
  const [culprit, { finding } = {}] = [...results].find(([, result]) => result.finding) ?? [];
  const [cause] = finding?.causes ?? [];
  const blamed = cause && isComplaint(cause) && blamedBy(cause, suspects);
  if (blamed && finding) return [blamed, finding];
  if ((cause && culprit?.role !== "look") || suspects.length === 0) return undefined;
  for (const said of complaintsIn(run.output()).map(reading.findingOf)) {
    const [complaint] = said.causes;
    const job = complaint && isComplaint(complaint) && blamedBy(complaint, suspects);
    if (job) return [job, said];
  }
  return undefined;
}

/** What became of each job of a command line, and of the command inside one that is to blame. */
export function resultsOf(run: Run, reading: Reading): Map<Job, Result> {
  const { jobs, round } = run;
  if (round) return new Map(jobs.map((job) => [job, resultOfRound(round, reading)]));
  const results = resultsOfJobs(run, reading);
  const [blamed, finding] = (run.interrupted ? undefined : blamedIn(run, results, reading)) ?? [];
  if (!blamed || !finding) return results;
  const isWith = (job: Job): boolean =>
    blamed.missedCd ? job.cd.startsWith(blamed.missedCd) : commandsOf([job]).includes(blamed);
  for (const [job, result] of results)
    if (result.finding || isWith(job)) results.set(job, { outcome: "unknown", unfinished: true });
  return results.set(blamed, { outcome: "fail", finding });
}
