import type { Setting } from "../../command/job.ts";
import { typedWords } from "../../command/words.ts";
import { type Advice, adviceOf } from "../advice/advice.ts";
import type { Fix } from "../fix/fix.ts";
import { isOfCommand, kindOf, type Omission, type Plan, type Today } from "../fix/kinds.ts";
import { type Part, partsOfKind, type Rewrite } from "../fix/part.ts";
import type { Scar } from "../records.ts";
import { needsLostFolder, omissionsIn } from "./omissions.ts";
import { type Commands, commandFor, type Placed } from "./rerun.ts";
import type { Met, Situation } from "./situation.ts";

/** Advice as it applies to one failure: what is still to be done. */
export interface Suggestion extends Commands, Pick<Plan, "sources" | "edits" | "moved"> {
  /** Where the reader stands. */
  from: string;
  steps: Placed[];
  /** The changes to the command, to say by themselves where it is too long or they do not fit. */
  rewrites: Rewrite[];
  directory: string | null;
  variables: Setting[];
  ended: Fix["ended"];
}

/** What one piece of advice comes to for one failure. */
export interface Fit {
  advice: Advice;
  suggestion: Suggestion | undefined;
  omitted: Map<Part, Omission>;
}

/** How one piece of a scar's advice applies to a failure. */
export function fit(scar: Scar, advice: Advice, met: Met, situation: Situation): Fit {
  const { ran, read, files } = situation;
  const dir = ran?.attempt.dir ?? advice.failed.dir;
  const today: Today = {
    job: ran?.attempt.job,
    env: ran?.env,
    dir,
    files,
    read,
    done: () => situation.stepsSince(met.fp),
  };
  const plan: Plan = {
    words: ran && typedWords(ran.attempt.job.text),
    dir,
    variables: [],
    sources: [],
    steps: [],
    edits: [],
    moved: null,
  };
  const parts = advice.parts.filter((part) => !needsLostFolder(part, met, situation));
  const omitted = new Map<Part, Omission>();
  const omissionOf = omissionsIn(scar, advice, met, situation);
  for (const part of parts) {
    const omission = omissionOf(part) ?? kindOf(part).apply(part, plan, today);
    if (omission) omitted.set(part, omission);
  }
  const lacking = parts.filter((part) => (omitted.get(part) ?? "in place") !== "in place");
  const wasEdited = partsOfKind(parts, "edit").some((edit) => omitted.has(edit));
  // Half of a patch is no fix. Of parts that nothing told apart, the one that cannot be done may have been the cure.
  if (partsOfKind(lacking, "edit").length > 0) for (const edit of plan.edits.splice(0)) omitted.set(edit, "stale");
  const left = parts.filter((part) => !omitted.has(part));
  const none = { advice, omitted, suggestion: undefined };
  if (left.length === 0 || ((lacking.length > 0 || wasEdited) && !advice.earned && !advice.given)) return none;

  const changesCommand = left.some(isOfCommand);
  const command = changesCommand
    ? commandFor(plan, { ...advice, parts }, met, situation)
    : { command: null, rerun: null, instead: false };
  const rewrites = partsOfKind(left, "rewrite");
  if (changesCommand && !command.command && !rewrites.some(({ from }) => from.some((word) => met.line.includes(word))))
    return none;
  const { variables, sources, edits, moved } = plan;
  const steps = plan.steps.map((step) => ({ cmd: step.cmd, dir: step.dir ?? dir }));
  const from = ran?.attempt.from ?? dir;
  const directory = partsOfKind(left, "directory")[0]?.dir ?? null;
  return {
    advice,
    omitted,
    suggestion: { ...command, from, steps, rewrites, directory, variables, sources, edits, moved, ended: advice.ended },
  };
}

/** How a scar's advice applies to a failure. Failing that, the first of its alternatives that does. */
export function fitOf(scar: Scar, met: Met, situation: Situation): Fit | undefined {
  const [first, ...others] = adviceOf(scar);
  const main = first && fit(scar, first, met, situation);
  if (main?.suggestion) return main;
  // With no patch to check, only the error's own file shows that an edit is the one.
  const checked = others.filter(({ parts }) => scar.local || partsOfKind(parts, "edit").every(({ gap }) => !gap));
  return checked.map((advice) => fit(scar, advice, met, situation)).find(({ suggestion }) => suggestion) ?? main;
}

/** Whether every part of the advice was in place when its error came back. */
export function wasFollowed({ advice, omitted }: Fit): boolean {
  return advice.parts.every((part) => omitted.get(part) === "in place");
}
