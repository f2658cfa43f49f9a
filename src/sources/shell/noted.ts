import { existsSync, realpathSync } from "node:fs";
import type { Context } from "../../app/context.ts";
import { ingest } from "../../app/ingest/ingest.ts";
import type { Entry } from "../../learning/journal.ts";
import type { OpenFailures } from "../../learning/ports.ts";
import { parseNotes } from "./notes.ts";
import { type Step, stepsOf } from "./steps.ts";

/** The files have changed since a noted command passed, so it cannot show what fixed a failure of its own. */
const NOTHING_OPEN: OpenFailures = { any: () => false, get: () => undefined, put() {}, close() {} };

/** A later run in this worktree has taken the step in already, or had no failure for it to mend. */
function isSettled({ end, handed }: Step, own: Entry[]): boolean {
  return own.some(({ via, start, ms }) => (via === "shell" ? ms === end : via === "run" && handed && start >= end));
}

function takeIn(noted: string, session: string, context: Context): void {
  const notes = parseNotes(noted);
  const steps = notes ? stepsOf(notes, Math.floor(performance.timeOrigin)) : [];
  if (steps.length === 0) return;
  const own = context.journal
    .since(context.workspace.tree, Math.min(...steps.map(({ end }) => end)))
    .filter((entry) => entry.session === session);
  for (const { jobs, cwd, end } of steps.filter((step) => !isSettled(step, own) && existsSync(step.cwd))) {
    const run = { jobs, env: null, session, start: end, end, exit: 0, interrupted: false, output: () => "" };
    ingest({ ...run, cwd: realpathSync(cwd), via: "shell" }, { ...context, open: NOTHING_OPEN }, () => false);
  }
}

/** Puts the commands that a shell noted in the journal, as possible steps. A fault here must not cost the hint. */
export function observeNoted(noted: string, session: string, context: Context): void {
  try {
    takeIn(noted, session, { ...context, explain() {} });
  } catch (fault) {
    context.explain(`the shell's notes were not taken in: ${fault}`);
  }
}
