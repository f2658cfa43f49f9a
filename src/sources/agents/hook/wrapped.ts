import type { Context } from "../../../app/context.ts";
import type { Job } from "../../../command/job.ts";
import type { Entry } from "../../../learning/journal.ts";
import type { Run } from "../../../learning/run.ts";
import { MARK } from "../../../support/name.ts";

/** A borg inside the command ended at most this long before the hook, unless the command is known to be older. */
const RECENT_MS = 10_000;

/** Whether a borg inside the command has had its say. */
export function hasSpoken(output: string): boolean {
  return output.startsWith(MARK) || output.includes(`\n${MARK}`);
}

/** What a borg inside a command line journalled: a `borg run` that was typed, or one that a shell function added. */
export function innerEntries(run: Run, previous: number, spoke: boolean, { journal, workspace }: Context): Entry[] {
  const since = Math.min(run.start, run.end - RECENT_MS);
  const recent = journal.since(workspace.tree, since).filter(({ via }) => via === "run" || via === "log");
  const fresh = recent.filter(({ ms }) => ms > previous);
  const teller = spoke ? fresh.findLast(({ hint, untold }) => hint && !untold) : undefined;

  function entryOf(job: Job): Entry | undefined {
    const entry = fresh.findLast(({ shape }) => shape === job.shape);
    if (job.wrapped || entry === teller) return entry;
    const statusKnown = job.status === "known" && run.exit !== null;
    const agrees = !statusKnown || (run.exit === 0) === (entry?.outcome === "pass");
    return entry?.session === run.session && agrees ? entry : undefined;
  }
  return [...new Set([...run.jobs.map(entryOf), teller])].filter((entry) => entry !== undefined);
}

/** The jobs that only the hook saw. If a wrapped one may be what failed, the others are not to blame. */
export function unwrappedJobs({ jobs, exit }: Run, main: Job, inner: Entry[]): Job[] {
  // A wrapped job that left no entry ran where the store cannot be written, as in a sandbox.
  const isDisabled = ({ wrapped, settings }: Job): boolean =>
    wrapped && settings.some(({ name }) => name === "BORG_DISABLE");
  const wrapped = jobs.filter((job) => isDisabled(job) || inner.some(({ shape }) => shape === job.shape));
  const blamed = exit !== 0 && wrapped.some((job) => job === main || job.status === "known");
  const others = jobs.filter((job) => !wrapped.includes(job));
  return blamed ? [] : wrapped.length > 0 ? others.filter(({ role }) => role !== "look") : others;
}
