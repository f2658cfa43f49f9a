import { commandText, type Job } from "../command/job.ts";
import type { Cause, FailureClass } from "../reading/finding.ts";
import type { FixSummary } from "../views/wording.ts";
import { type Attempt, occasionOf } from "./attempt.ts";
import { essence, namesPaths, sameItems } from "./change.ts";
import { isBystander, isSameFile, type Mentions } from "./named-files.ts";
import {
  type Change,
  type ClassLead,
  type Fix,
  type Flake,
  idFor,
  type KnownError,
  keys,
  type MemoryRecord,
  type Protocol,
  type Remembered,
  type Scar,
} from "./records.ts";
import { NEW_STANDING, withSuccess } from "./trust.ts";

const EARLIER_KEPT = 5;

/** Classes in which the kind of trouble, not its subject, decides the fix. */
export const LEAD_CLASSES: FailureClass[] = ["denied", "timeout", "network", "unauthorized"];

/** A failure and the pass that ended it. */
export interface Episode {
  repo: string;
  failed: Attempt;
  passed: Attempt;
}

function born(key: string, { repo, failed, passed }: Episode): Remembered {
  const about = { shape: failed.job.shape, failed_cmd: commandText(failed.job), origin: "own" as const };
  return { id: idFor(repo, key), repo, ...about, ...NEW_STANDING, ...occasionOf(passed) };
}

function knownError({ fp, line, evidence, class: failureClass }: Cause): KnownError {
  return { fp, error_line: line, class: failureClass, evidence };
}

export function hasFix({ fix_cmd, fix_edits, fix_steps, fix_moved }: Fix): boolean {
  return fix_cmd !== null || fix_moved !== null || fix_edits.length > 0 || fix_steps.length > 0;
}

export function isSameFix(a: Fix, b: Fix): boolean {
  const sameCommand =
    a.fix_cmd === b.fix_cmd || (!!a.change && !!b.change && sameItems(essence(a.change), essence(b.change)));
  return (
    sameCommand &&
    sameItems(a.fix_edits, b.fix_edits) &&
    sameItems(a.fix_steps, b.fix_steps) &&
    a.fix_moved === b.fix_moved
  );
}

/** Whether a job would mean the same in a repository without this one's files. */
export function isPortable(job: Job): boolean {
  const projectDefined = /^(?:make|just|rake|ninja|npm run|docker compose|docker build)\b/.test(job.shape);
  return job.role !== "script" && !projectDefined && !namesPaths(job);
}

/** Keeps the count of the same fix. A different one starts its own, unless a borg inside this run was first. */
function relearned<Some extends MemoryRecord>(
  fresh: Some,
  old: Some | undefined,
  same: boolean,
  episode: Episode,
): Some {
  if (!old) return fresh;
  if (old.tree === fresh.tree && old.ms > episode.passed.start) return old;
  if (!same) return { ...fresh, id: old.id };
  const { successes, misses, missed_in } = withSuccess(old, fresh, episode.failed.ms);
  return { ...fresh, id: old.id, successes, misses, missed_in };
}

export function isEditsOnly({ fix_cmd, fix_steps, fix_edits }: FixSummary): boolean {
  return !fix_cmd && fix_steps.length === 0 && fix_edits.length > 0;
}

/** Whether a fix is nothing but edits that have no connection with the failure. */
export function isBeside(fix: Fix, mentions: Mentions): boolean {
  return isEditsOnly(fix) && fix.fix_edits.every((path) => isBystander(path, mentions));
}

export function edited({ fix_edits }: FixSummary, file: string | null): boolean {
  return file !== null && fix_edits.some((path) => isSameFile(path, file));
}

/** An error that had to be mended in a second file, the one that raised it, is each file's own problem. */
function provesLocal(old: Scar | undefined, { file }: Cause, fix: Fix): boolean {
  if (!old || file === null) return false;
  const apart = !old.fix_edits.some((path) => fix.fix_edits.includes(path));
  return (
    old.local_to !== null || (apart && !old.fix_cmd && old.fix_edits.length > 0 && !fix.fix_cmd && edited(fix, file))
  );
}

export function learnScar(old: Scar | undefined, cause: Cause, fix: Fix, episode: Episode): Scar {
  const same = !!old && isSameFix(old, fix);
  const local = cause.local || provesLocal(old, cause, fix);
  // The few earlier fixes that are kept should be those of other files.
  const earlier = (old?.earlier ?? []).filter((each) => !(local && isEditsOnly(each) && edited(each, cause.file)));
  const replaced = old && !same && hasFix(old) ? [old] : [];
  const fresh: Scar = {
    kind: "scar",
    ...born(keys.scar(cause.fp), episode),
    ...knownError(cause),
    ...fix,
    local_to: local ? (cause.file ?? "") : null,
    note: old?.note ?? null,
    // A stranger's note stays labelled, whoever fixes the error next.
    ...(old?.note ? { origin: old.origin } : {}),
    earlier: [...replaced, ...earlier]
      .slice(0, EARLIER_KEPT)
      .map(({ fix_cmd, fix_edits, fix_steps, fix_moved, successes, misses, ms }) => {
        return { fix_cmd, fix_edits, fix_steps, fix_moved, successes, misses, ms };
      }),
  };
  return relearned(fresh, old, same, episode);
}

/** An invocation that worked. It did so `alone` if no edits or steps came with it. */
interface Working extends Pick<Protocol, "cmd" | "fps"> {
  change: Change;
  alone: boolean;
}

export function learnProtocol(
  old: Protocol | undefined,
  { cmd, change, alone, fps }: Working,
  episode: Episode,
): Protocol {
  const { failed, passed } = episode;
  const same = !!old && !old.retired && sameItems(essence(old.change), essence(change));
  const fresh: Protocol = {
    kind: "protocol",
    ...born(keys.protocol(failed.job.shape, passed.place), episode),
    cmd,
    change,
    fps,
    place: passed.place,
    failed_place: failed.place,
    scope: [...failed.job.selection, ...failed.job.filters, ...failed.job.operands],
    proven: alone || (same && old.proven),
    retired: false,
  };
  return relearned(fresh, old, same, episode);
}

export function learnLead(
  old: ClassLead | undefined,
  cause: Cause,
  cmd: string,
  change: Change,
  episode: Episode,
): ClassLead {
  const key = keys.lead(episode.failed.job.shape, cause.class);
  const fresh: ClassLead = { kind: "lead", ...born(key, episode), class: cause.class, fp: cause.fp, cmd, change };
  return relearned(fresh, old, !!old && sameItems(essence(old.change), essence(change)), episode);
}

export function learnFlake(old: Flake | undefined, cause: Cause, episode: Episode): Flake {
  return relearned({ kind: "flake", ...born(keys.flake(cause.fp), episode), ...knownError(cause) }, old, true, episode);
}
