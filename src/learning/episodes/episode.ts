import { posix } from "node:path";
import { commandText, type Job, sourcedBy } from "../../command/job.ts";
import { withoutCheckout } from "../../command/relative.ts";
import { maySet } from "../../command/step.ts";
import type { Cause } from "../../reading/finding.ts";
import { directoryMatters, isPortableJob, without } from "../fix/change.ts";
import type { Episode } from "../fix/fix.ts";
import type { Part, PartOf } from "../fix/part.ts";
import type { Entry } from "../journal.ts";
import type { Edits } from "../ports.ts";
import type { Observed } from "../run.ts";
import { type Between, editedAfter, lastSighting, runsBetween, type Sighting } from "./between.ts";
import { environmentChanges } from "./environment.ts";
import type { FailedRun } from "./open-failure.ts";

const STEPS_KEPT = { first: 4, last: 8 };
/** A longer command is a program, and nothing to paste. */
export const STEP_LIMIT = 600;
const FILES_KEPT = 6;
/** A step is routine once it has been run this often with no error for it to cure. */
const ROUTINE_AFTER = 2;

function flagged<Name extends string>(name: Name, is: unknown): { [key in Name]?: true } {
  return is ? ({ [name]: true } as { [key in Name]: true }) : {};
}

function isRoutine({ cmd, role }: Entry, fp: string, between: Between): boolean {
  const cures = ({ closed = [] }: Entry): boolean =>
    closed.some(
      ({ fix_steps, fix_edits, fp: cured }) =>
        fix_steps.some((step) => step.endsWith(cmd)) && (cured === fp || fix_steps.length + fix_edits.length === 1),
    );
  const earlier = between.earlier();
  // A formatter is run whatever the error.
  return (
    role === "lint" ||
    earlier.filter((entry) => entry.cmd === cmd).length - earlier.filter(cures).length >= ROUTINE_AFTER
  );
}

function stepParts(runs: Entry[], last: Sighting, fp: string, { attempt, env }: Observed, between: Between): Part[] {
  const named = runs.filter(({ unfinished, service, cmd }) => (!unfinished || service) && cmd.length <= STEP_LIMIT);
  const nameOf = ({ dir, cmd, request = cmd }: Entry): string => `${dir} ${request}`;
  const latest = named.filter((run) => run === named.findLast((other) => nameOf(other) === nameOf(run)));
  return latest.map((run): Part => {
    const { cmd, dir, shape, request, selection, session } = run;
    const script = run.script && posix.join(dir, run.script);
    return {
      kind: "step",
      cmd: withoutCheckout(cmd, env.root, dir),
      dir,
      shape,
      ...(request ? { request } : {}),
      ...(selection ? { files: selection.map((file) => withoutCheckout(file, env.root, dir)) } : {}),
      ...(script && between.read(script) ? { script } : {}),
      ...flagged("portable", run.step === "portable"),
      ...flagged("routine", isRoutine(run, fp, between)),
      ...flagged("service", run.service),
      ...flagged("aside", session !== attempt.session && session !== last.session),
      ...flagged("inVain", run.ms <= last.ms),
    };
  });
}

function editParts({ files, moved }: Edits, runs: Entry[], last: Sighting): Part[] {
  const edits = files.map(({ changed, ...edit }): Part => {
    const isDuring = ({ start, ms, editing, unfinished }: Entry): boolean =>
      changed !== null && !editing && !unfinished && changed >= start && changed <= ms + 1;
    const inVain = changed !== null && changed < editedAfter(last);
    return { kind: "edit", ...edit, ...flagged("generated", runs.some(isDuring)), ...flagged("inVain", inVain) };
  });
  return moved ? [...edits, { kind: "move", phrase: moved }] : edits;
}

/** After `source .venv/bin/activate`, the variables that differ are that step's work. */
function settingParts(mark: FailedRun, { attempt, env }: Observed, runs: Entry[], between: Between): Part[] {
  const clues = [mark.clues, ...(mark.recommended ?? [])].join("\n");
  const [{ settings, offPath }, lately] = [mark.environment, between.lastEnvironment].map((before) =>
    environmentChanges(before, env, clues, attempt.job.reads),
  ) as [ReturnType<typeof environmentChanges>, ReturnType<typeof environmentChanges>];
  const wasActivated = (name: string): boolean => runs.some(({ cmd, unfinished }) => !unfinished && maySet(cmd, name));
  const variables = settings.map(
    (setting): Part => ({
      kind: "variable",
      ...setting,
      text: withoutCheckout(`=${setting.text}`, env.root, attempt.dir).slice(1),
      ...flagged("generated", wasActivated(setting.name) && !env.inline.some(({ name }) => name === setting.name)),
      ...flagged("inVain", !lately.settings.some(({ name }) => name === setting.name)),
    }),
  );
  const circumstances = {
    ...flagged("generated", wasActivated("PATH")),
    ...flagged("inVain", lately.offPath.length === 0),
  };
  return offPath.length > 0 ? [...variables, { kind: "path", prints: offPath, ...circumstances }] : variables;
}

/** The files that only the retry's line sourced. A step that did so too says it already. */
function sourceParts(failed: Job, later: Job, steps: Entry[], last: Sighting): PartOf<"source">[] {
  return without(sourcedBy(later), sourcedBy(failed))
    .filter((cmd) => !steps.some((step) => step.cmd.includes(cmd) && !step.unfinished))
    .map((cmd) => ({ kind: "source", cmd, ...flagged("inVain", last.cmd.includes(cmd)) }));
}

/** What counts when nothing else has changed since the error last showed: a service that needed time, or `DISPLAY`. */
function withLastResort(parts: Part[], mark: FailedRun, { attempt, env }: Observed): Part[] {
  if (!parts.every(({ inVain }) => inVain)) return parts;
  const service = parts.findLast((part) => part.kind === "step" && part.service);
  const { lone } = environmentChanges(mark.environment, env, mark.clues, attempt.job.reads);
  if (!service) return lone ? [...parts, { kind: "variable", ...lone }] : parts;
  const { inVain: _inVain, ...started } = service;
  return parts.map((part) => (part === service ? started : part));
}

/**
 * The episode of an error, if this run ends it. `others` are the files of the errors that came with it, and `retried`
 * is how the command's words or directory differ.
 */
export function episodeOf(
  cause: Cause,
  others: string[],
  mark: FailedRun,
  now: Observed,
  between: Between,
  retried: Part[],
): Episode {
  const [failed, { job, dir }, { root }] = [mark.attempt, now.attempt, now.env];
  const relative = (text: string): string => withoutCheckout(text, root, dir);
  const last = lastSighting(cause.fp, mark, between.entries);
  const runs = runsBetween(mark, now.attempt, between.entries);
  const steps = stepParts(runs, last, cause.fp, now, between);
  const untried = steps.filter(({ inVain }) => !inVain);
  const listed = untried.filter((_, nth) => nth < STEPS_KEPT.first || nth >= untried.length - STEPS_KEPT.last);
  const hasMoved = job.shape === failed.job.shape && !retried.some(({ kind }) => kind === "directory");
  const sources = sourceParts(failed.job, job, runs, last).map((part) => ({ ...part, cmd: relative(part.cmd) }));
  const own: Part[] = [
    ...settingParts(mark, now, runs, between),
    ...sources,
    ...retried.map((part) => (part.kind === "rewrite" ? { ...part, to: part.to.map(relative) } : part)),
    ...(hasMoved && directoryMatters(failed, now.attempt) ? [{ kind: "directory" as const, dir }] : []),
  ];
  // What cannot be named, like a loop or a job in the background, may still have been the cure.
  const isService = ({ cmd }: Entry): boolean => runs.some((run) => run.service && run.cmd === cmd);
  const unnamed = own.length > 0 ? [] : runs.filter((run) => run.unfinished && run.ms > last.ms && !isService(run));
  const unlisted = untried.length - listed.length + unnamed.length + (between.edits?.unlisted ?? 0);
  const tried = steps.filter(({ inVain }) => inVain).slice(-STEPS_KEPT.first);
  const all = [...own, ...tried, ...listed, ...(between.edits ? editParts(between.edits, runs, last) : [])];
  // Once the word that the error names is mended, nothing else that changed has a say.
  const mended = own.filter((part) =>
    part.kind === "rewrite" ? part.from.length > 0 && (part.named || part.routine) : "named" in part,
  );
  const { shape, operands, selection, filters } = job;
  return {
    ms: now.attempt.ms,
    ended: now.outcome === "pass" ? "passed" : "gone",
    failed: {
      cmd: withoutCheckout(commandText(failed.job), root, failed.dir),
      shape: failed.job.shape,
      dir: failed.dir,
      file: cause.file,
      files: mark.files
        .filter((file) => file !== cause.file && !others.includes(file) && !posix.isAbsolute(file))
        .slice(0, FILES_KEPT),
      tests: mark.failedTests.slice(0, FILES_KEPT),
      recommended: mark.fps[0] === cause.fp ? (mark.recommended ?? []) : [],
    },
    retry: {
      prefix: relative(job.prefix),
      settings: job.settings.filter(({ name }) => !own.some((part) => part.kind === "variable" && part.name === name)),
      text: relative(job.text),
      dir,
      work: { shape, operands, selection, filters },
      ...flagged("portable", isPortableJob(job)),
    },
    parts: mended.length > 0 ? [...sources, ...mended] : withLastResort(all, mark, now),
    ...(unlisted > 0 && mended.length === 0 ? { unlisted } : {}),
  };
}
