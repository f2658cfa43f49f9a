import type { Context } from "../../../app/context.ts";
import type { Entry } from "../../../learning/journal.ts";
import type { Ran } from "../../../learning/run.ts";
import { hash64 } from "../../../support/hash.ts";
import { MARK } from "../../../support/name.ts";
import { quotedCommand, quotedError } from "../../../views/wording.ts";
import { type ContextFile, FACTS } from "./context-file.ts";

const TRIPS_AT = 3;

/** The edits since the failure opened. Not every edit is reported: a shell command or a person may make it. */
function editsSoFar(failed: Entry, { attempt, env }: Ran, { open, journal, workspace }: Context): string {
  const mark = open.get(attempt.job.shape, attempt.place)?.marks.at(-1);
  if (!mark || mark.attempt.ms >= failed.ms) return "";
  const earlier = journal.since(attempt.tree, mark.attempt.ms).filter(({ shape }) => shape === failed.shape);
  const query = { mentions: mark, since: 0, current: failed, earlier, changedBefore: {}, mask: env.mask };
  const edits = workspace.editsSince(mark.snapshot, query);
  return edits ? [edits.moved ?? "", ...edits.files.map(({ path, patch }) => path + patch)].join("") : "";
}

/** A look around is no attempt at anything, so it neither ends a streak nor, when it fails silently, starts one. */
function isProgress({ outcome, role, step }: Entry): boolean {
  return outcome === "pass" ? role !== "look" : outcome === "unknown" && !!step;
}

/** Counts identical failures in a row, and returns the line for the third. `entries` are one command line's. */
export function breakerLine(
  entries: Entry[],
  ran: Ran | undefined,
  context: Context,
  contextFile: ContextFile,
): string {
  const failed = entries.findLast(
    ({ outcome, role, kind }) => outcome === "fail" && (role !== "look" || kind !== "silent"),
  );
  if (!failed) {
    if (entries.some(isProgress)) contextFile.forget((key) => key !== FACTS.streak);
    return "";
  }
  const { shape, dir, fps = [], cmd, exit, error_line } = failed;
  // Steps on the failing line itself belong to the attempt: another step makes it another one.
  const steps = entries.filter((entry) => entry !== failed && entry.step).map((entry) => entry.cmd);
  const error = fps.length > 0 ? fps.toSorted() : [cmd, exit];
  const print = hash64(JSON.stringify([shape, dir, error, steps, ran ? editsSoFar(failed, ran, context) : ""]));
  const count = contextFile.update((facts) => {
    const last = facts.get(FACTS.streak);
    const count = last?.print === print ? (last.count ?? 0) + 1 : 1;
    facts.set(FACTS.streak, { ms: Date.now(), print, count });
    return count;
  });
  if (count !== TRIPS_AT) return "";
  return (
    `${MARK}breaker: this is the third identical failure in a row of ${quotedCommand(cmd, 100)}` +
    `${error_line ? ` (${quotedError(error_line)})` : ""}; 3 times with no edit or step seen in between, ` +
    "so another plain rerun is unlikely to pass."
  );
}
