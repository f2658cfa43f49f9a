import { existsSync, realpathSync } from "node:fs";
import type { DiskContext } from "../../app/disk-context.ts";
import { ingest } from "../../app/ingest/ingest.ts";
import { serviceEntries } from "../../app/ingest/services.ts";
import type { Job } from "../../command/job.ts";
import { scriptJobs } from "../../command/script.ts";
import type { OpenFailures } from "../../learning/ports.ts";
import type { Run } from "../../learning/run.ts";
import { BRIEF } from "../../packs/system/looks.ts";
import { withLock } from "../../store/lock.ts";
import { lists } from "../../support/word-list.ts";
import { directoryOf } from "../../workspace/locate.ts";
import { findCheckout } from "../../workspace/worktree.ts";
import type { Note, Notes } from "./notes.ts";
import { callOf, serviceOf, stepsBeforeCall, stepsOfEnded } from "./steps.ts";

/** The files have changed since a noted command passed, so it cannot show what fixed a failure of its own. */
const NOTHING_OPEN: OpenFailures = { any: () => false, get: () => undefined, put() {}, close() {} };

const EVENTS_IN_A_LINE = 1_000_000;

/** Orders what one shell tells: a line's start, each of its calls of borg, and its end. */
function positionOf(note: Note, notes: Notes): number {
  const start = note.number * EVENTS_IN_A_LINE;
  if (note.number !== notes.running?.number) return start + EVENTS_IN_A_LINE - 1;
  if (!notes.program) return start + (notes.shell === "zsh" ? 0 : 2 * note.calls);
  return start + 2 * (notes.shell === "zsh" ? (callOf(note, notes)?.nth ?? 0) : note.calls) + 1;
}

/**
 * Puts the commands that a shell noted in the journal, as possible steps, and keeps track of those that still run.
 * A shell does not wait for its reports, so each line comes several times and in any order. It is taken in once.
 */
export function takeIn(notes: Notes, session: string, disk: DiskContext): void {
  const context = { ...disk, open: NOTHING_OPEN, explain() {} };
  const { running: current, id, program } = notes;
  const latest = current ?? notes.ended.at(-1);
  const now = Math.floor(performance.timeOrigin);
  // A repository within the worktree has failures and steps of its own.
  const checkout = findCheckout(disk.workspace.root, existsSync);
  const isOwn = (dir: string): boolean => findCheckout(dir, existsSync) === checkout;
  function runOf(jobs: Job[], { cwd, start, end, text }: Note): Run {
    const time = Math.min(end ?? now, now);
    // What changes during a step is its work. In `black .; vim tax.py` nothing tells when the step ran.
    const began = start && scriptJobs(text).length === 1 ? Math.min(start, time) : time;
    const isThere = existsSync(cwd);
    const folder = isThere ? realpathSync(cwd) : cwd;
    const own = isOwn(folder) ? jobs : jobs.filter((job) => isOwn(directoryOf(job, folder)));
    return {
      jobs: isThere ? own : [],
      cwd: folder,
      env: null,
      session,
      via: "shell",
      typed: true,
      start: began,
      end: time,
      exit: 0,
      interrupted: false,
      output: () => "",
    };
  }
  const takeSteps = (jobs: Job[], note: Note): unknown =>
    jobs.length > 0 && ingest(runOf(jobs, note), context, () => false);
  const services = (note: Note, inBackground: boolean) =>
    serviceEntries(runOf(serviceOf(note, notes, inBackground), note), context);

  if (!latest) return;
  withLock(disk.store, "shells", () => {
    const known = disk.running.get(id)?.position ?? -1;
    const isNew = (note: Note): boolean => positionOf(note, notes) > known;
    if (!isNew(latest)) return;
    for (const note of notes.ended.filter((each) => each.end !== undefined && isNew(each))) {
      const jobs = stepsOfEnded(note, notes);
      // Nothing has changed since a line that the shell still waits on. But `rm notes` is no retry of `bat notes`.
      const isRetry = notes.hasRetried && note === latest && !jobs.some(({ shape }) => lists(BRIEF, shape));
      if (isRetry) ingest({ ...runOf(jobs, note), env: process.env }, disk, () => false);
      else takeSteps(jobs, note);
      if (note.job) disk.running.put(`job ${note.job}`, { pid: note.job, entries: services(note, true) });
    }
    if (current && program) takeSteps(stepsBeforeCall(current, notes), current);
    const entries = current && !program ? services(current, false) : [];
    disk.running.put(id, { pid: Number.parseInt(id, 10), position: positionOf(latest, notes), entries });
  });
}
