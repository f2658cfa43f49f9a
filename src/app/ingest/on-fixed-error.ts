import { invocationOf } from "../../learning/attempt.ts";
import { essence, usesChange } from "../../learning/change.ts";
import type { Closure } from "../../learning/journal.ts";
import {
  type Episode,
  hasFix,
  isBeside,
  LEAD_CLASSES,
  learnFlake,
  learnLead,
  learnScar,
} from "../../learning/lessons.ts";
import type { Mark, OpenError } from "../../learning/open-failure.ts";
import {
  type ClassLead,
  type Fix,
  type Flake,
  keys,
  type MemoryRecord,
  NO_FIX,
  type Scar,
} from "../../learning/records.ts";
import { withSuccess } from "../../learning/trust.ts";
import type { Cause } from "../../reading/finding.ts";
import type { Context, Observed } from "../run.ts";
import { type Difference, differenceSince } from "./difference.ts";

/** A later command is taken for the answer to a class of error only if it came this soon. */
const LEAD_WITHIN_RUNS = 3;

export interface Learned {
  records: MemoryRecord[];
  closed: Closure[];
}

function learnFix(
  cause: Cause,
  fix: Fix,
  runs: number,
  episode: Episode,
  { memory, shared }: Context,
): (MemoryRecord | undefined)[] {
  const { fix_cmd, change } = fix;
  const scar = memory.update<Scar>(keys.scar(cause.fp), (old) =>
    learnScar(old ?? shared.scar(cause), cause, fix, episode),
  );
  if (!fix_cmd || !change || runs > LEAD_WITHIN_RUNS || !LEAD_CLASSES.includes(cause.class)) return [scar];
  const key = keys.lead(episode.failed.job.shape, cause.class);
  return [scar, memory.update<ClassLead>(key, (old) => learnLead(old, cause, fix_cmd, change, episode))];
}

/** Nothing that borg can see has changed. */
function learnRerun(
  cause: Cause,
  doubtful: boolean,
  episode: Episode,
  { memory, explain }: Context,
): MemoryRecord | undefined {
  const scar = memory.get<Scar>(keys.scar(cause.fp));
  if (scar?.note && !hasFix(scar)) {
    // What a note asks for is just what borg cannot see.
    return memory.update<Scar>(
      keys.scar(cause.fp),
      (old) => old && withSuccess(old, episode.passed, episode.failed.ms),
    );
  }
  explain(`no fix was seen for "${cause.line}"${doubtful ? ", and not all changes are known" : ""}`);
  if (doubtful || cause.steady) return undefined;
  return memory.update<Flake>(keys.flake(cause.fp), (old) => learnFlake(old, cause, episode));
}

/** Whether a fix has the telling part of an older one: its command, else its steps, else its likeliest edit. */
function repeats(fix: Fix, old: Fix): boolean {
  const parts = ({ change, fix_steps, fix_edits }: Fix): string[] => [...essence(change), ...fix_steps, ...fix_edits];
  const [telling] = parts(old);
  return telling !== undefined && parts(fix).includes(telling);
}

/** The fix of an error that gave way to another: what had changed by `then`, unless the other had only hidden it. */
function fixOfGone(cause: Cause, then: Fix, mark: Mark<unknown>, now: Observed, context: Context): Fix {
  const whole = (): Fix => differenceSince(mark, now, context).fix;
  if (then.change && !usesChange(then.change, invocationOf(now.attempt), now.env)) return whole();
  if (isBeside(then, mark)) return whole();
  const old = context.memory.get<Scar>(keys.scar(cause.fp));
  const later = old && !repeats(then, old) ? whole() : undefined;
  return old && later && repeats(later, old) ? later : then;
}

/** Records what ended one error. There is no `difference` if it had already given way to another. */
export function learnFromError(
  { cause, since, gone }: OpenError,
  mark: Mark<unknown>,
  difference: Difference | undefined,
  now: Observed,
  context: Context,
): Learned {
  const episode = { repo: context.workspace.repo, failed: mark.attempt, passed: now.attempt };
  const seen = gone ? fixOfGone(cause, gone.fix ?? NO_FIX, mark, now, context) : (difference?.fix ?? NO_FIX);
  // With a step of unknown outcome in between, an unrelated edit is not the likelier fix.
  const fix = difference?.doubtful && isBeside(seen, mark) ? NO_FIX : seen;
  const learned = hasFix(fix)
    ? learnFix(cause, fix, difference?.runs ?? Number.POSITIVE_INFINITY, episode, context)
    : [learnRerun(cause, difference?.doubtful ?? true, episode, context)];
  const records = learned.flatMap((record) => record ?? []);
  const { fix_cmd, fix_edits, fix_steps } = fix;
  const flaky = records.some(({ kind }) => kind === "flake");
  return { records, closed: [{ fp: cause.fp, opened: since, fix_cmd, fix_edits, fix_steps, flaky }] };
}
