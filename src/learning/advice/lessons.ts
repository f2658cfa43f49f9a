import { commandText } from "../../command/job.ts";
import type { Cause, FailureClass } from "../../reading/finding.ts";
import { type Attempt, occasionOf } from "../episodes/attempt.ts";
import { type Change, essence, sameItems } from "../fix/change.ts";
import {
  type ClassLead,
  type Flake,
  idFor,
  type KnownError,
  keys,
  type MemoryRecord,
  type Protocol,
  type Remembered,
} from "../records.ts";
import { NEW_STANDING, withSuccess } from "./trust.ts";

/** Classes in which the kind of trouble, not its subject, decides the fix. */
export const LEAD_CLASSES: FailureClass[] = ["denied", "timeout", "network", "unauthorized"];
const PROTOCOL_ERRORS_KEPT = 10;

/** A failure and the run that ended it. */
export interface Lesson {
  repo: string;
  failed: Attempt;
  passed: Attempt;
}

export function newRecord(key: string, { repo, failed, passed }: Lesson): Remembered {
  const about = { shape: failed.job.shape, failed_cmd: commandText(failed.job), origin: "own" as const };
  return { id: idFor(repo, key), repo, ...about, ...NEW_STANDING, ...occasionOf(passed) };
}

export function knownError({ fp, line, evidence, class: failureClass }: Cause): KnownError {
  return { fp, error_line: line, class: failureClass, evidence };
}

/** Whether a borg inside this very run has recorded the lesson already. */
export function wasLearnedInside({ tree, ms }: MemoryRecord, { passed }: Lesson): boolean {
  return tree === passed.tree && ms > passed.start && ms <= passed.ms;
}

/** Keeps the count of the same fix. A different one starts its own. */
function relearned<Some extends MemoryRecord>(fresh: Some, old: Some | undefined, same: boolean, lesson: Lesson): Some {
  if (!old) return fresh;
  if (wasLearnedInside(old, lesson)) return old;
  if (!same) return { ...fresh, id: old.id };
  const { successes, misses, missed_in } = withSuccess(old, fresh, lesson.failed.ms);
  return { ...fresh, id: old.id, successes, misses, missed_in };
}

/** An invocation that worked. It did so `alone` if no edits or steps came with it. */
interface Working extends Pick<Protocol, "cmd" | "fps"> {
  change: Change;
  alone: boolean;
}

export function learnProtocol(
  old: Protocol | undefined,
  { cmd, change, alone, fps }: Working,
  lesson: Lesson,
): Protocol {
  const { failed, passed } = lesson;
  const same = !!old && !old.retired && sameItems(essence(old.change), essence(change));
  // An error that went with edits or steps too is not known to have been cured by the invocation.
  const cured = same && old.proven ? old.fps : [];
  const another = alone && cured.length > 0 && fps.length > 0 && !fps.some((fp) => cured.includes(fp));
  const fresh: Protocol = {
    kind: "protocol",
    ...newRecord(keys.protocol(failed.job.shape, passed.place), lesson),
    cmd,
    change,
    fps: alone || cured.length === 0 ? [...new Set([...fps, ...cured])].slice(0, PROTOCOL_ERRORS_KEPT) : cured,
    general: another || (same && !!old.general),
    place: passed.place,
    failed_place: failed.place,
    scope: [...failed.job.selection, ...failed.job.filters, ...failed.job.operands],
    proven: alone || (same && old.proven),
    retired: false,
  };
  return relearned(fresh, old, same, lesson);
}

export function learnLead(
  old: ClassLead | undefined,
  cause: Cause,
  cmd: string,
  change: Change,
  lesson: Lesson,
): ClassLead {
  const key = keys.lead(lesson.failed.job.shape, cause.class);
  const fresh: ClassLead = { kind: "lead", ...newRecord(key, lesson), class: cause.class, fp: cause.fp, cmd, change };
  return relearned(fresh, old, !!old && sameItems(essence(old.change), essence(change)), lesson);
}

export function learnFlake(old: Flake | undefined, cause: Cause, lesson: Lesson): Flake {
  return relearned(
    { kind: "flake", ...newRecord(keys.flake(cause.fp), lesson), ...knownError(cause) },
    old,
    true,
    lesson,
  );
}

/** Notes that a passing run printed this error too. */
export function learnHarmless(old: Flake | undefined, cause: Cause, lesson: Lesson): Flake {
  if (old?.harmless) return old;
  return { ...(old ?? { ...learnFlake(undefined, cause, lesson), successes: 0 }), harmless: true };
}
