import { diskContext } from "../../app/disk-context.ts";
import { changeTimes } from "../../app/ingest/change-times.ts";
import { ingest } from "../../app/ingest/ingest.ts";
import { currentSession } from "../../app/session.ts";
import { canBeStep } from "../../command/step.ts";
import { hasAdvice } from "../../learning/advice.ts";
import type { Hint } from "../../learning/recall.ts";
import type { Run } from "../../learning/run.ts";
import type { Ending, Runner } from "../../process/child.ts";
import type { Capture } from "../../reading/clean/capture.ts";
import { MARK } from "../../support/name.ts";
import { paintFor } from "../../support/paint.ts";
import { withoutEscapes } from "../../support/printable.ts";
import { hintText, tinyPatch } from "../../views/hint.ts";
import { lessonPhrase } from "../../views/wording.ts";
import { ownJobs } from "./jobs.ts";
import type { Plan } from "./plan.ts";

const TAIL = 200;
const FILE_TIME_LAG_MS = 6;

/** A command that has ended. */
export interface Finished {
  end: number;
  ending: Ending;
  captures: { stdout: Capture; stderr: Capture };
  /** What the shell saw before it. */
  noted: string | undefined;
}

/** A newline, if the command left its last line on stderr open. */
function lineBreak(stderr: string): string {
  const tail = stderr.slice(-TAIL);
  const shown = tail.includes("\x1b") ? withoutEscapes(tail) : tail;
  return shown === "" || shown.endsWith("\n") || shown.endsWith("\n\r") ? "" : "\n";
}

async function afterRun(
  {
    jobs,
    start,
    cwd,
    quiet,
    changedBefore,
    open,
    store,
    worktree,
    settings,
  }: Plan & Pick<Required<Run>, "jobs" | "start" | "changedBefore">,
  { end, ending, captures, noted }: Finished,
  runner: Runner,
  explain: (reason: unknown) => void,
): Promise<void> {
  let texts: [stdout: string, stderr: string] | undefined;
  function streams(): [string, string] {
    if (!texts) ending.collect();
    texts ??= [captures.stdout.text(), captures.stderr.text()];
    return texts;
  }
  const terminal = runner.isTerminal(2);
  const paint = paintFor(terminal);
  let said = false;
  function say(line: string): boolean {
    // A borg inside this one has had its say.
    if (quiet || said || streams().some((text) => text.includes(MARK))) return false;
    said = true;
    runner.warn(`${lineBreak(streams()[1])}${line}\n`);
    return true;
  }
  function tell(hint: Hint): boolean {
    const text = hintText(hint);
    const label = text.slice(0, text.indexOf(":") + 1);
    const patch = (terminal ? tinyPatch(hint) : []).map(
      (line) => `\n    ${paint(line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : "dim", line)}`,
    );
    return say(paint("yellow", MARK + label) + text.slice(label.length) + patch.join(""));
  }

  const context = diskContext({ store, worktree, settings, explain });
  const session = currentSession(process.env);
  if (noted && open) (await import("../shell/noted.ts")).observeNoted(noted, session, context);
  const run: Run = {
    jobs,
    cwd,
    env: process.env,
    session,
    via: "run",
    start,
    end,
    exit: ending.status,
    interrupted: await ending.wasInterrupted(),
    output: () => streams().filter(Boolean).join("\n"),
    changedBefore,
  };
  const learned = ingest(run, context, tell).filter(
    (record) => record.kind !== "scar" || record.note || hasAdvice(record),
  );
  // Of a chain of errors, the last is the one that was just on the screen.
  const lesson = learned.findLast(({ kind }) => kind === "scar") ?? learned[0];
  if (lesson && terminal) say(paint("dim", `${MARK}learned: ${lessonPhrase(lesson, worktree.root)}`));
  // The next command's edits must not get a time within this step's.
  if (open && ending.status === 0 && jobs.some(canBeStep))
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, end + FILE_TIME_LAG_MS - Date.now())));
  // Asking removes what has expired, so that the next pass takes the short way.
  if (open) context.open.any();
}

/** Recalls and learns from a command that has ended. At most one line is added to its output. */
export type Observer = (finished: Finished) => Promise<void>;

/** Does what needs no result, and so can be done while the command runs. */
export async function observerFor(plan: Plan, runner: Runner, explain: (reason: unknown) => void): Promise<Observer> {
  // File times lag the clock by some milliseconds, so the command's first writes would seem older than its own start.
  const start = Math.floor(performance.timeOrigin);
  const { jobs, main } = await ownJobs(plan.argv, plan.jobs);
  let changedBefore = {};
  try {
    if (main && plan.open) changedBefore = changeTimes(main, start, plan.cwd, plan.worktree, plan.store);
  } catch (fault) {
    // A read-only store still recalls.
    explain(fault);
  }
  return (finished) => afterRun({ ...plan, jobs, start, changedBefore }, finished, runner, explain);
}
