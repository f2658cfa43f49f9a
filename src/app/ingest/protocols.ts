import { isKnownTool } from "../../command/job.ts";
import { rewritesFiles } from "../../command/step.ts";
import { learnProtocol } from "../../learning/advice/lessons.ts";
import { invocationOf } from "../../learning/episodes/attempt.ts";
import { type Between, runsBetween } from "../../learning/episodes/between.ts";
import { environmentChanges } from "../../learning/episodes/environment.ts";
import type { FailedRun } from "../../learning/episodes/open-failure.ts";
import { jobWith, steeringVariables } from "../../learning/episodes/steering.ts";
import { isForcing } from "../../learning/episodes/variables.ts";
import {
  type Change,
  changeBetween,
  changedCommand,
  onlyDropsFlags,
  predatesChange,
  without,
} from "../../learning/fix/change.ts";
import { protocolsFor } from "../../learning/recall/hint.ts";
import { keyOf, keys, type Protocol } from "../../learning/records.ts";
import type { Observed } from "../../learning/run.ts";
import type { Context } from "../context.ts";
import { knowledgeOf } from "../recall.ts";

function changeSince(mark: FailedRun, { attempt, env }: Observed): Change | null {
  return changeBetween(
    mark.attempt,
    attempt,
    environmentChanges(mark.environment, env, mark.clues, attempt.job.reads).settings,
  );
}

/** Learns the invocation of a pass, if it differs from that of the failures that it put to the test. */
export function learnInvocation(
  marks: FailedRun[],
  now: Observed,
  between: (mark: FailedRun) => Between,
  context: Context,
): Protocol | undefined {
  const { attempt } = now;
  // `ruff check --fix` passes by mending the files, and is no way to start the check.
  const changed =
    isKnownTool(attempt.job) && !rewritesFiles(attempt.job) ? marks.filter((mark) => changeSince(mark, now)) : [];
  // The first failure shows all that the invocation needs; the last, whether it needed anything else.
  const [first] = changed;
  const last = changed.at(-1);
  const change = first && changeSince(first, now);
  if (!last || !change || onlyDropsFlags(change)) return undefined;
  const { edits, entries } = between(last);
  const alone =
    !edits?.files.length && !edits?.moved && runsBetween(last, attempt, entries).every(({ unfinished }) => unfinished);
  const lesson = { repo: context.workspace.repo, failed: first.attempt, passed: attempt };
  return context.memory.update<Protocol>(keys.protocol(attempt.job.shape, attempt.place), (old) =>
    learnProtocol(old, { cmd: changedCommand(change, attempt), change, alone, fps: first.fps }, lesson),
  );
}

/** A pass under the invocation that failed shows that a protocol is no longer needed. */
export function retireProtocols(now: Observed, context: Context): void {
  const { attempt, env } = now;
  if (!isKnownTool(attempt.job)) return;
  const variables = steeringVariables(now);
  const { idle, forcing, selection, filters, operands } = jobWith(variables, now);
  if (idle || forcing.length > 0 || variables.some((variable) => isForcing(...variable))) return;
  for (const protocol of protocolsFor(attempt, knowledgeOf(context))) {
    const narrower = without([...selection, ...filters, ...operands], protocol.scope).length > 0;
    if (narrower || !protocol.change || !predatesChange(protocol.change, invocationOf(attempt), env)) continue;
    context.memory.update<Protocol>(keyOf(protocol), (old) => ({ ...(old ?? protocol), retired: true }));
    context.explain(`protocol ${protocol.id} is retired: the invocation that failed has passed`);
  }
}
