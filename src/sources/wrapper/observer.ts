import { type DiskContext, diskContext } from "../../app/disk-context.ts";
import { changeTimes } from "../../app/ingest/change-times.ts";
import { ingest } from "../../app/ingest/ingest.ts";
import { patternsOf } from "../../app/patterns.ts";
import { currentSession } from "../../app/session.ts";
import { shareProven } from "../../app/sharing/proven.ts";
import { withInput } from "../../command/input.ts";
import { fromRoot } from "../../command/relative.ts";
import { canBeStep } from "../../command/step.ts";
import type { Run } from "../../learning/run.ts";
import { type Ending, type Interject, type Runner, TICKS_AFTER_MS } from "../../process/child.ts";
import { ownInput } from "../../process/input.ts";
import { fileTimesPass } from "../../store/file-times.ts";
import { paths } from "../../store/layout.ts";
import { hasNews, isOnPrivateLine } from "../shell/handed.ts";
import { parseNotes } from "../shell/notes.ts";
import { ownJobs } from "./jobs.ts";
import { type Captures, LiveOutput } from "./live-output.ts";
import type { Plan } from "./plan.ts";
import { Speaker } from "./speaker.ts";
import { Watcher } from "./watcher.ts";

/** A command that has started. */
export interface Started extends Plan {
  captures: Captures;
  /** What the shell saw before it. */
  noted: string | undefined;
}

/** Recalls and learns from one command. */
export interface Observer {
  tick(interject: Interject): void;
  /** At most one line is added to the end of its output. */
  finish(ending: Ending, end: number): Promise<void>;
}

/** Does what needs no result, and so can be done while the command runs. */
export async function observerFor(
  started: Started,
  runner: Runner,
  explain: (reason: unknown) => void,
): Promise<Observer> {
  const { cwd, store, worktree, settings, quiet, open, captures, noted } = started;
  const notes = noted === undefined ? undefined : parseNotes(noted);
  if (notes && (await isOnPrivateLine(notes)))
    return { tick() {}, finish: async () => explain("the command is not observed: its line starts with a space") };

  // File times lag the clock by some milliseconds, so the command's first writes would seem older than its own start.
  const start = Math.floor(performance.timeOrigin);
  const own = await ownJobs(started.argv, started.jobs);
  const input = ownInput(runner.inputName());
  const jobs = withInput(own.jobs, input && fromRoot(input, cwd));
  const main = own.main && jobs[own.jobs.indexOf(own.main)];
  const typed = !!notes || runner.isTerminal(0);
  const session = currentSession(process.env);
  const run: Run = {
    jobs,
    cwd,
    env: process.env,
    session,
    via: "run",
    typed,
    start,
    end: start,
    exit: null,
    interrupted: false,
    output: () => "",
  };
  const speaker = new Speaker(runner, { quiet, typed, hasKey: !!notes?.hasKey, root: worktree.root, store });
  // A context reads the store and git once, so each moment of a long run needs its own.
  let made: DiskContext | undefined;
  const context = (): DiskContext => (made ??= diskContext({ store, worktree, settings, explain }));
  try {
    if (main && open) run.changedBefore = changeTimes(main, start, cwd, worktree, store);
    if (notes && open && hasNews(notes)) (await import("../shell/noted.ts")).takeIn(notes, session, context());
  } catch (fault) {
    // A read-only store still recalls.
    explain(fault);
  }

  let texts: [stdout: string, stderr: string] | undefined;
  let ended: Ending | undefined;
  function streams(): [string, string] {
    if (texts) return texts;
    ended?.collect();
    const now: [string, string] = [captures.stdout.text(), captures.stderr.text()];
    if (ended) texts = now;
    return now;
  }
  const whole = (): string => streams().filter(Boolean).join("\n");
  let watcher: Watcher | undefined;

  function watch(): Watcher | undefined {
    if (!main || main.role === "look") return undefined;
    watcher ??= new Watcher({
      job: main,
      run,
      output: new LiveOutput(captures, start, whole),
      speaker,
      context,
      patterns: patternsOf(settings),
      isAnyOpen: () => runner.files.exists(paths.open(store, worktree.tree)),
      wasOpen: open,
    });
    return watcher;
  }

  function tick(interject: Interject): void {
    made = undefined;
    watch()?.tick();
    speaker.flush(interject);
  }

  async function finish(ending: Ending, end: number): Promise<void> {
    ended = ending;
    made = undefined;
    if (ending.signal && notes?.isSilent && runner.isTerminal(2))
      runner.warn((await import("../shell/crash-line.ts")).crashLine(notes.shell, ending.signal, started.argv));
    const interrupted = await ending.wasInterrupted();
    if (interrupted && end - start >= TICKS_AFTER_MS) watch();
    // What went straight into a file is not among the captures until it is asked for.
    if (watcher && (interrupted || ending.status !== 0)) streams();
    const rest = watcher?.finish(ending, interrupted) ?? { interrupted, output: whole };
    const flush = (): boolean => speaker.flushAfter(() => streams()[1], interrupted);
    let hinted = false;
    const learned = ingest({ ...run, ...rest, end, exit: ending.status }, context(), (hint) => {
      const isTold = speaker.hint(hint, rest.output());
      hinted = flush();
      return isTold;
    });
    if (!hinted) speaker.learned(learned, whole);
    const shared = await shareProven(learned, context(), () => !hinted && speaker.maySuggest(whole));
    if (!hinted) speaker.proven(shared, whole);
    flush();
    // The next command's edits must not get a time within this step's.
    if (open && ending.status === 0 && jobs.some(canBeStep)) await fileTimesPass(end + 1, store);
    // Asking removes what has expired, so that the next pass takes the short way.
    if (open) context().open.any();
  }
  return { tick, finish };
}
