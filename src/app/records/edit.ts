import { mainJob } from "../../command/parse.ts";
import { withoutCheckout } from "../../command/relative.ts";
import { scriptJobs } from "../../command/script.ts";
import { corrected } from "../../learning/advice/correction.ts";
import { STEP_LIMIT } from "../../learning/episodes/episode.ts";
import type { Step } from "../../learning/fix/part.ts";
import type { Scar } from "../../learning/records.ts";
import { printableLine } from "../../support/printable.ts";
import { Misuse, Refusal } from "../../support/refusal.ts";
import type { DiskContext } from "../disk-context.ts";
import { changeRecord, findRecord } from "./lookup.ts";

export interface Changes {
  only: string[];
  drop: string[];
  steps: string[];
}

/** A person's step runs where the failure is. */
function stepOf(typed: string, context: DiskContext): Step {
  const text = typed.trim();
  if (text === "") throw new Misuse("a step cannot be empty");
  if (text.length > STEP_LIMIT)
    throw new Misuse(`a step may have ${STEP_LIMIT} characters; this one has ${text.length}`);
  if (printableLine(text) !== text) throw new Misuse("a step must be one line, with no control characters");
  const cmd = withoutCheckout(context.mask(text)(text), context.workspace.root, ".");
  return { kind: "step", cmd, dir: null, shape: mainJob(scriptJobs(cmd))?.shape ?? "" };
}

/** Corrects which parts of a scar are its advice. A request that is refused changes nothing. */
export function editScar(context: DiskContext, id: string, { only, drop, steps }: Changes, session: string): Scar {
  if (only.length + drop.length + steps.length === 0)
    throw new Misuse("say what to change: a part to keep or to drop, or a step to add");
  const request = { only, drop, steps: steps.map((step) => stepOf(step, context)) };
  const record = findRecord(context, id, session);
  if (record.kind !== "scar") throw new Refusal(`${record.id} is a ${record.kind}, and only a scar has parts`);
  // A copy of a shared scar that belongs to a worktree no longer lapses with its line.
  return changeRecord(context, record, (old) => ({
    ...corrected(old, request),
    tree: old.tree || context.workspace.tree,
  }));
}
