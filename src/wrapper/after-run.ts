import type { Hint } from "../memory/recall.ts";
import { lessonPhrase } from "../memory/wording.ts";
import { diskContext } from "../observe/context.ts";
import { observe } from "../observe/observe.ts";
import type { Run } from "../observe/run.ts";
import { currentSession } from "../observe/session.ts";
import type { Ending, Runner } from "../process/child.ts";
import type { Capture } from "../reading/capture.ts";
import { MARK } from "../text/name.ts";
import { paintFor } from "../text/paint.ts";
import { withoutEscapes } from "../text/printable.ts";
import type { Plan } from "./plan.ts";

const TAIL = 200;

/** A command that has ended. */
export interface Finished {
  start: number;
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

/** Recalls and learns. At most one line is added to the command's output. */
export async function afterRun(
  { jobs, cwd, quiet, changedBefore, open, ...site }: Plan,
  { start, end, ending, captures, noted }: Finished,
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
  function say(line: string): boolean {
    // A borg inside this one has had its say.
    if (quiet || streams().some((text) => text.includes(MARK))) return false;
    runner.warn(`${lineBreak(streams()[1])}${line}\n`);
    return true;
  }
  function tell({ text }: Hint): boolean {
    const label = text.slice(0, text.indexOf(":") + 1);
    return say(paint("yellow", MARK + label) + text.slice(label.length));
  }

  const context = diskContext({ ...site, explain });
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
    interrupted: ending.interrupted,
    output: () => streams().filter(Boolean).join("\n"),
    changedBefore,
  };
  const learned = observe(run, context, tell);
  // Of a chain of errors, the last is the one that was just on the screen.
  const lesson = learned.findLast(({ kind }) => kind === "scar") ?? learned[0];
  if (lesson && terminal) say(paint("dim", `${MARK}learned: ${lessonPhrase(lesson)}`));
}
