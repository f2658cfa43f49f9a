import { posix } from "node:path";
import { commandText, type Job } from "../command/job.ts";
import { withoutCheckout } from "../command/relative.ts";
import { type Rewrite, rewriteBetween } from "../command/rewrite.ts";
import { typedWords, unquoted } from "../command/words.ts";
import type { Cause } from "../reading/finding.ts";
import { type Attempt, invocationOf } from "./attempt.ts";
import { changeBetween, directoryMatters, isPortableJob, namesPaths } from "./change.ts";
import { type EnvironmentPrint, environmentChanges } from "./environment.ts";
import type { Episode, Part, Replacement, Retry } from "./episode.ts";
import { partsOfChange } from "./fix.ts";
import type { Entry } from "./journal.ts";
import type { FailedRun } from "./open-failure.ts";
import type { ReadFile } from "./patch.ts";
import type { Edits } from "./ports.ts";
import type { Observed } from "./run.ts";

const STEPS_KEPT = { first: 4, last: 8 };
/** A longer command is a program, and nothing to paste. */
export const STEP_LIMIT = 600;
const FILES_KEPT = 6;
/** A step is routine once it has been run this often with no error for it to cure. */
const ROUTINE_AFTER = 2;

/** Everything that borg saw between a failure and the run that may end it. */
export interface Between {
  /** The worktree's journal from the failure on, and its services. */
  entries: Entry[];
  /** The journal before the failure, which only steps need. */
  earlier(): Entry[];
  edits: Edits | null;
  read: ReadFile;
  /** The environment in which the job last failed. */
  lastEnvironment: EnvironmentPrint;
}

type Sighting = Pick<Entry, "start" | "ms" | "session" | "cmd" | "editing">;

/** The latest run of the failed job that showed an error. */
export function lastSighting(fp: string | undefined, { attempt }: FailedRun, entries: Entry[]): Sighting {
  const shows = ({ shape, fps = [], via }: Entry): boolean =>
    shape === attempt.job.shape && via !== "log" && (!fp || fps.includes(fp));
  return (
    entries.findLast((entry) => entry.outcome === "fail" && shows(entry)) ?? {
      ...attempt,
      cmd: commandText(attempt.job),
    }
  );
}

/** The runs that could have changed something between a failure and a later run. */
export function runsBetween({ attempt: failed, alongside }: FailedRun, later: Attempt, entries: Entry[]): Entry[] {
  const retries = entries.filter(({ shape }) => shape === failed.job.shape);
  const sessions = [failed, later, ...retries].map(({ session }) => session);
  return entries.filter(
    ({ step, ms, start, session, typed, shape, outcome }) =>
      step &&
      outcome !== "fail" &&
      ms > failed.ms &&
      // What started during the later run was its own doing.
      start <= later.start &&
      // An agent's session is about its own task. A person moves between terminals.
      (typed || sessions.includes(session)) &&
      shape !== failed.job.shape &&
      !alongside.includes(shape),
  );
}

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

/** When a file must have changed for the error not to have been seen since. */
export function editedAfter({ start, ms, editing }: Sighting): number {
  return editing ? ms : start;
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

/** How to give another command the flags and launcher of these parts. Undefined if a flag has no word of its own. */
function rewriteFor(parts: Part[], failed: Job, later: Job): Rewrite | undefined {
  const flags = parts.flatMap((part) => (part.kind === "flag" ? part.flag : []));
  const launchers = parts.flatMap((part) => (part.kind === "launcher" ? `${part.from} ${part.to}`.split(" ") : []));
  const pieces = flags.flatMap((flag) => [flag, flag.split("=")[0] ?? "", flag.slice(flag.indexOf("=") + 1)]);
  const rewrite = rewriteBetween(failed.text, later.text, (word) => pieces.includes(word) || launchers.includes(word));
  const words = [...rewrite.from, ...rewrite.to].map(unquoted);
  const isWritten = (flag: string): boolean => words.includes(flag) || words.includes(flag.split("=")[0] ?? "");
  return flags.length + launchers.length > 0 && flags.every(isWritten) ? rewrite : undefined;
}

export type Replaced = { part: Replacement; rewrite: Rewrite } | undefined;

/** What differs in the command itself. */
function commandOf(
  mark: FailedRun,
  now: Observed,
  last: Sighting,
  between: Between,
  replaced: Replaced,
): { parts: Part[]; retry: Retry } {
  const { attempt, env } = now;
  const { job, dir } = attempt;
  const changesSince = (before: EnvironmentPrint) => environmentChanges(before, env, mark.clues, job.reads);
  const { settings, offPath } = changesSince(mark.environment);
  const lately = changesSince(between.lastEnvironment);
  const change = changeBetween(mark.attempt, attempt, settings);
  const lastWords = typedWords(last.cmd).map(unquoted);
  const wasTried = (part: Part): boolean => {
    if (part.kind === "variable") return !lately.settings.some(({ name }) => name === part.name);
    if (part.kind === "flag")
      return (
        part.flag.split("=").every((piece) => lastWords.includes(piece) || lastWords.includes(part.flag)) !==
          !!part.dropped && last.ms > mark.attempt.ms
      );
    return part.kind === "path" && lately.offPath.length === 0;
  };
  const words = replaced ? [replaced.part] : change ? partsOfChange(change) : [];
  const parts: Part[] = [
    ...settings.map(
      (setting): Part => ({
        kind: "variable",
        ...setting,
        text: withoutCheckout(`=${setting.text}`, env.root, dir).slice(1),
      }),
    ),
    ...(offPath.length > 0 ? [{ kind: "path" as const, prints: offPath }] : []),
    ...words,
    ...(directoryMatters(mark.attempt, attempt) ? [{ kind: "directory" as const, dir }] : []),
  ];
  const { from, to, paths } = change ?? {
    from: invocationOf(mark.attempt),
    to: invocationOf(attempt),
    paths: namesPaths(job),
  };
  const rewrite = replaced?.rewrite ?? rewriteFor(words, mark.attempt.job, job);
  const { shape, operands, selection, filters } = job;
  const relative = (text: string): string => withoutCheckout(text, env.root, dir);
  return {
    parts: parts.map((part) => (wasTried(part) ? { ...part, inVain: true } : part)),
    retry: {
      prefix: relative(job.prefix),
      settings: job.settings.filter(({ name }) => !settings.some((changed) => changed.name === name)),
      text: relative(job.text),
      change: parts.length > 0 ? { from, to, ...(paths ? { paths: true } : {}) } : null,
      ...(parts.length > 0 ? { work: { shape, operands, selection, filters } } : {}),
      ...(rewrite
        ? {
            rewrite: {
              from: rewrite.from,
              to: rewrite.to.map((word) => (rewrite.from.includes(word) ? word : relative(word))),
            },
          }
        : {}),
      ...(isPortableJob(job) && !paths && from.dir === to.dir ? { portable: true } : {}),
    },
  };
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
