import { typedWords } from "../../command/words.ts";
import { counting } from "../../learning/advice/sharing.ts";
import { sameItems } from "../../learning/fix/change.ts";
import { factOf, isConfirmed } from "../../learning/recall/guide/machine.ts";
import { goneFrom, needsOf, needsOfFailure } from "../../learning/recall/guide/needs.ts";
import { lastingAdvice } from "../../learning/recall/guide/tip.ts";
import { didWithout, isUnneeded, unneededIn, watchOf } from "../../learning/recall/guide/unneeded.ts";
import { keyOf, type MemoryRecord, type Scar } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
import type { Context } from "../context.ts";

/** A scar that has just learned, with what can only be told now: whether the machine and the files bear its advice out. */
export function borneOut(scar: Scar, { machine, workspace, isPast }: Context): Scar {
  const advice = lastingAdvice(scar);
  // Advice from an older episode was checked in its time.
  if (advice?.ms !== scar.episodes[0]?.ms || !advice) return scar;
  const { confirmed: _confirmed, unseen: _unseen, ...rest } = scar;
  const fact = factOf(scar, advice);
  // A file that a transcript's command lacks today has been removed since.
  const unseen = isPast ? [] : goneFrom([...new Set([...needsOf(advice), ...needsOfFailure(advice)])], workspace);
  const confirmed = !!fact && isConfirmed(fact, machine, workspace.root);
  if (confirmed === !!scar.confirmed && sameItems(unseen, scar.unseen ?? [])) return scar;
  return { ...rest, ...(confirmed ? { confirmed } : {}), ...(unseen.length > 0 ? { unseen } : {}) };
}

/** From now on, passes in this worktree may show that these records' habits are not needed. */
export function watchHabits(records: MemoryRecord[], { habits }: Context): void {
  for (const record of records) {
    if (record.kind !== "scar") continue;
    const advice = lastingAdvice(record);
    habits.watch(keyOf(record), advice && !isUnneeded(record) ? watchOf(record, advice) : undefined);
  }
}

/** Counts the session for each habit that a pass did without. */
export function countUnneeded(now: Observed, context: Context): void {
  const { memory, shared, habits, explain } = context;
  const { attempt, env } = now;
  const variables = [...Object.keys(env.inherited ?? {}), ...env.inline.map(({ name }) => name)];
  for (const key of habits.watching(typedWords(attempt.job.text), variables)) {
    const fp = key.slice(key.indexOf(":") + 1);
    const stored = memory.get<Scar>(key);
    const theirs = stored?.origin === "own" ? undefined : shared.scar({ fp, normal: "" });
    const seen = theirs ? counting(stored, theirs) : stored;
    const advice = seen && lastingAdvice(seen);
    if (!seen || !advice || isUnneeded(seen)) habits.watch(key, undefined);
    else if (didWithout(seen, advice, now) && unneededIn(seen, attempt.session) !== seen) {
      const scar = memory.update<Scar>(key, (old) => unneededIn(counting(old, seen), attempt.session));
      explain(`the command passed without the advice of scar ${seen.id}`);
      if (scar) watchHabits([scar], context);
    }
  }
}
