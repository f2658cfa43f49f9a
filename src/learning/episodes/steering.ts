import { carriesFlags, withCarried } from "../../command/carried.ts";
import type { Job } from "../../command/job.ts";
import type { Observed } from "../run.ts";
import type { FailedRun } from "./open-failure.ts";
import { isForcing, isIncidental, isReadBy } from "./variables.ts";

type Variable = [name: string, value: string];

/** The variables of a run that carry flags or skip a check. */
export function steeringVariables({ attempt, env }: Observed): Variable[] {
  const inline = Object.fromEntries(env.inline.map(({ name, value }) => [name, value]));
  return Object.entries({ ...env.inherited, ...inline }).flatMap(([name, value]): Variable[] => {
    if (!value || !(carriesFlags(name) || isForcing(name, value))) return [];
    // make hands its MAKEFLAGS to all that it starts.
    return name in inline || !isIncidental(name) || isReadBy(name, attempt.job.reads) ? [[name, value]] : [];
  });
}

export function jobWith(variables: Variable[], { attempt, env }: Observed): Job {
  return variables.reduce((job, [name, value]) => withCarried(job, name, env.mask(value)), attempt.job);
}

/** Whether a variable is known to have had another value, or none, at the failure. */
export function isNew([name, value]: Variable, { environment }: FailedRun<unknown>, { env }: Observed): boolean {
  const comparable = environment.whole || env.inline.some((own) => own.name === name);
  return comparable && environment.prints[name] !== env.print(value);
}
