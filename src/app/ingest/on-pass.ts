import { isKnownTool } from "../../command/job.ts";
import { invocationOf } from "../../learning/attempt.ts";
import { changedCommand, onlyDropsFlags, predatesChange, without } from "../../learning/change.ts";
import { dodge } from "../../learning/dodge.ts";
import { hasFix, learnProtocol } from "../../learning/lessons.ts";
import { culprits, keepMarks, type Mark, markOf, type OpenFailure } from "../../learning/open-failure.ts";
import { protocolsFor } from "../../learning/recall.ts";
import { keyOf, keys, type Protocol } from "../../learning/records.ts";
import { isNew, jobWith, steeringVariables } from "../../learning/steering.ts";
import { isForcing } from "../../learning/variables.ts";
import { stillPrinted } from "../../reading/read.ts";
import { ranNoTests } from "../../reading/summary.ts";
import { knowledgeOf } from "../recall.ts";
import type { Context, Observed } from "../run.ts";
import { changeSince, type Difference, differenceSince } from "./difference.ts";
import { type Learned, learnFromError } from "./on-fixed-error.ts";

type DifferenceSince = (mark: Mark<unknown>) => Difference;

/** Why this pass says nothing about a failure, or undefined if it does. */
function whyNotTested(mark: Mark<unknown>, now: Observed): string | undefined {
  const forcing = changeSince(mark, now).change?.settings.find(
    ({ name, value }) => value !== null && isForcing(name, value),
  );
  const [missing] = without(mark.alongside, now.alongside);
  if (forcing) return `${forcing.name} skips a check`;
  if (missing) return `it may have been \`${missing}\` that failed`;
  const fresh = steeringVariables(now).filter((variable) => isNew(variable, mark, now));
  return (
    dodge({ ...now.attempt, job: jobWith(fresh, now) }, mark) ??
    (now.attempt.job.role === "test" && ranNoTests(now.run.output()) ? "it ran no test" : undefined)
  );
}

function learnInvocation(
  marks: Mark<unknown>[],
  now: Observed,
  since: DifferenceSince,
  context: Context,
): Protocol | undefined {
  const changed = marks.filter((mark) => changeSince(mark, now).change);
  const [first] = changed;
  const last = changed.at(-1);
  if (!isKnownTool(now.attempt.job) || !first || !last) return undefined;
  // The first failure shows all that the invocation needs; the last, whether it needed anything else.
  const { change } = changeSince(first, now);
  const { fix } = since(last);
  if (!change || onlyDropsFlags(change)) return undefined;
  const alone = !hasFix({ ...fix, fix_cmd: null });
  const episode = { repo: context.workspace.repo, failed: first.attempt, passed: now.attempt };
  return context.memory.update<Protocol>(keys.protocol(now.attempt.job.shape, now.attempt.place), (old) =>
    learnProtocol(old, { cmd: changedCommand(change, now.attempt), change, alone, fps: first.fps }, episode),
  );
}

function closeFailure(failure: OpenFailure, now: Observed, context: Context): Learned {
  const { open, explain, patterns } = context;
  const tested = failure.marks.filter((mark) => {
    const reason = whyNotTested(mark, now);
    if (reason) explain(`the failure stays open: ${reason}`);
    return !reason;
  });
  if (tested.length === 0) return { records: [], closed: [] };

  const differences = new Map<Mark<unknown>, Difference>();
  const since: DifferenceSince = (mark) => {
    const difference = differences.get(mark) ?? differenceSince(mark, now, context);
    differences.set(mark, difference);
    return difference;
  };
  const errors = failure.errors.filter((error) => tested.includes(markOf(failure, error)));
  const printed = stillPrinted(
    errors.map(({ cause }) => cause),
    now.run.output(),
    { patterns, mask: now.env.mask },
  );
  if (printed.size > 0) explain("a line that the passing run prints too was not the cause");
  const lessons = culprits(errors, printed).map((error) => {
    const mark = markOf(failure, error);
    return learnFromError(error, mark, error.gone ? undefined : since(mark), now, context);
  });
  const protocol = learnInvocation(tested, now, since, context);

  const rest = keepMarks(failure, (mark) => !tested.includes(mark));
  if (rest) open.put(rest);
  else open.close(failure.shape, failure.place);
  return {
    records: [...lessons.flatMap(({ records }) => records), ...(protocol ? [protocol] : [])],
    closed: lessons.flatMap(({ closed }) => closed),
  };
}

/** A pass under the invocation that failed shows that a protocol is no longer needed. */
function retireProtocols(now: Observed, context: Context): void {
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

export function learnFromPass(now: Observed, context: Context): Learned {
  const { job, place } = now.attempt;
  retireProtocols(now, context);
  // A failure that found no package is closed by a pass in any.
  const failures = [...new Set([place, null])].flatMap((each) => context.open.get(job.shape, each) ?? []);
  if (failures.length === 0) context.explain(`no failure of \`${job.shape}\` is open here`);
  const learned = failures.map((failure) => closeFailure(failure, now, context));
  return { records: learned.flatMap(({ records }) => records), closed: learned.flatMap(({ closed }) => closed) };
}
