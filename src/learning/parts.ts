import { posix } from "node:path";
import { commandText } from "../command/job.ts";
import { withoutCheckout } from "../command/relative.ts";
import type { Cause } from "../reading/finding.ts";
import { type Between, editedAfter, lastSighting, runsBetween, type Sighting } from "./between.ts";
import { commandOf, type Replaced } from "./command-parts.ts";
import type { Episode, Part } from "./episode.ts";
import type { Entry } from "./journal.ts";
import type { FailedRun } from "./open-failure.ts";
import type { Edits } from "./ports.ts";
import type { Observed } from "./run.ts";

const STEPS_KEPT = { first: 4, last: 8 };
/** A longer command is a program, and nothing to paste. */
export const STEP_LIMIT = 600;
const FILES_KEPT = 6;
/** A step is routine once it has been run this often with no error for it to cure. */
const ROUTINE_AFTER = 2;

function isRoutine(cmd: string, fp: string, earlier: Entry[]): boolean {
  const cures = ({ closed = [] }: Entry): boolean =>
    closed.some(
      (closure) =>
        closure.fix_steps.some((step) => step.endsWith(cmd)) &&
        (closure.fp === fp || closure.fix_steps.length + closure.fix_edits.length === 1),
    );
  return earlier.filter((entry) => entry.cmd === cmd).length - earlier.filter(cures).length >= ROUTINE_AFTER;
}

function stepParts(runs: Entry[], last: Sighting, fp: string, root: string, between: Between): Part[] {
  const named = runs.filter(({ unfinished, service, cmd }) => (!unfinished || service) && cmd.length <= STEP_LIMIT);
  const latest = new Map(named.map((run) => [`${run.dir} ${run.cmd}`, run]));
  return [...latest.values()]
    .sort((a, b) => named.indexOf(a) - named.indexOf(b))
    .map(({ cmd, dir, shape, script, step, ms, role, service }): Part => {
      return {
        kind: "step",
        cmd: withoutCheckout(cmd, root, dir),
        dir,
        shape,
        ...(script && between.read(posix.join(dir, script)) ? { script: posix.join(dir, script) } : {}),
        ...(step === "portable" ? { portable: true } : {}),
        // A formatter is run whatever the error.
        ...(role === "lint" || isRoutine(cmd, fp, between.earlier()) ? { routine: true } : {}),
        ...(service ? { service } : {}),
        ...(ms <= last.ms ? { inVain: true } : {}),
      };
    });
}

function editParts({ files, moved }: Edits, runs: Entry[], last: Sighting): Part[] {
  const edits = files.map(({ changed, ...edit }): Part => {
    const isDuring = ({ start, ms, editing, unfinished }: Entry): boolean =>
      changed !== null && !editing && !unfinished && changed >= start && changed <= ms + 1;
    const inVain = changed !== null && changed < editedAfter(last);
    return {
      kind: "edit",
      ...edit,
      ...(runs.some(isDuring) ? { generated: true } : {}),
      ...(inVain ? { inVain } : {}),
    };
  });
  return moved ? [...edits, { kind: "move", phrase: moved }] : edits;
}

/** A service may need time to start. If nothing else has changed since the error last showed, that was all it took. */
function withSlowService(parts: Part[]): Part[] {
  const service = parts.every(({ inVain }) => inVain) && parts.findLast((part) => part.kind === "step" && part.service);
  if (!service) return parts;
  const { inVain: _inVain, ...started } = service;
  return parts.map((part) => (part === service ? started : part));
}

/** The episode of an error, if this run ends it. `others` are the files of the errors that came with it. */
export function episodeOf(
  cause: Cause,
  others: string[],
  mark: FailedRun,
  now: Observed,
  between: Between,
  replaced: Replaced,
): Episode {
  const { job, dir } = mark.attempt;
  const { root } = now.env;
  const last = lastSighting(cause.fp, mark, between.entries);
  const runs = runsBetween(mark, now.attempt, between.entries);
  const steps = stepParts(runs, last, cause.fp, root, between);
  const tried = steps.filter(({ inVain }) => inVain);
  const untried = steps.filter(({ inVain }) => !inVain);
  const listed = untried.filter((_, nth) => nth < STEPS_KEPT.first || nth >= untried.length - STEPS_KEPT.last);
  const { parts, retry } = commandOf(mark, now, last, between, replaced);
  // A server that was started in the background is a likelier cure than whatever else was run.
  const isService = ({ cmd }: Entry): boolean => runs.some((run) => run.service && run.cmd === cmd);
  const unnamed = parts.length > 0 ? [] : runs.filter((run) => run.unfinished && run.ms > last.ms && !isService(run));
  const unlisted = untried.length - listed.length + unnamed.length + (between.edits?.unlisted ?? 0);
  const all = [
    ...parts,
    ...tried.slice(-STEPS_KEPT.first),
    ...listed,
    ...(between.edits ? editParts(between.edits, runs, last) : []),
  ];
  return {
    ms: now.attempt.ms,
    ended: now.outcome === "pass" ? "passed" : "gone",
    failed: {
      cmd: withoutCheckout(commandText(job), root, dir),
      shape: job.shape,
      dir,
      file: cause.file,
      files: mark.files
        .filter((file) => file !== cause.file && !others.includes(file) && !posix.isAbsolute(file))
        .slice(0, FILES_KEPT),
      tests: mark.failedTests.slice(0, FILES_KEPT),
      recommended: mark.recommended ?? [],
    },
    retry,
    parts: withSlowService(all),
    ...(unlisted > 0 ? { unlisted } : {}),
  };
}
