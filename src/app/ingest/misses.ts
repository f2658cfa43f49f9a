import { stepText } from "../../learning/journal.ts";
import { wasFollowed } from "../../learning/patch.ts";
import { justTried, protocolsFor, type Situation } from "../../learning/recall.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import { counting } from "../../learning/sharing.ts";
import { withMiss } from "../../learning/trust.ts";
import { knowledgeOf } from "../recall.ts";
import type { Context, Observed } from "../run.ts";

/** The records whose fix was in place when their error came back. */
function missed({ attempt, env }: Observed, situation: Situation, context: Context): MemoryRecord[] {
  const { open, journal, workspace } = context;
  const knowledge = knowledgeOf(context);
  const [first] = situation.causes;

  /** The steps taken since an error appeared; none if it only did so now. */
  function stepsSince(fp: string): string[] {
    const failure = open.get(attempt.job.shape, attempt.place);
    const error = failure?.errors.find(({ cause }) => cause.fp === fp);
    const entries = failure && error ? journal.since(attempt.tree, error.since) : [];
    return entries.filter(({ outcome }) => outcome === "pass").map((entry) => stepText(entry, attempt.dir));
  }
  function read(path: string): string | undefined {
    const text = workspace.read(path);
    return text && env.mask(text);
  }

  const scars = situation.causes.flatMap((cause) => {
    const [scar] = knowledge.scars(cause);
    const elsewhere = scar?.local_to && cause.file && scar.local_to !== cause.file;
    return scar && !elsewhere && wasFollowed(scar, situation, () => stepsSince(cause.fp), read) ? [scar] : [];
  });
  const protocols = protocolsFor(attempt, knowledge).filter(({ fps }) => first && fps.includes(first.fp));
  const lead = first && knowledge.lead(attempt.job.shape, first);
  const commands = [...protocols, ...(lead ? [lead] : [])];
  return [...scars, ...commands.filter(({ cmd, change }) => justTried(cmd, change, situation))];
}

export function countMisses(now: Observed, situation: Situation, context: Context): MemoryRecord[] {
  const { session } = now.attempt;
  const records = missed(now, situation, context);
  for (const record of records.filter(({ missed_in }) => !missed_in.includes(session))) {
    context.memory.update(keyOf(record), (old) => withMiss(counting(old, record), session));
    context.explain(`the fix of ${record.kind} ${record.id} was followed, and the error came back`);
  }
  return records;
}
