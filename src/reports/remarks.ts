import type { FixSummary } from "../learning/fix/fix.ts";
import type { Protocol } from "../learning/records.ts";
import type { FailureClass } from "../reading/finding.ts";
import { fixPhrase, quotedCommand, quotedError } from "../views/wording.ts";
import { type Intervention, type Layer, times } from "./intervention.ts";
import type { Failed, Recurrence, Remedy, Struggle } from "./recurrences.ts";

/** This many attempts or reruns are more than a second try. */
export const SEVERAL = 3;

/** A sentence to add about an error's fix, or nothing. */
type KnownFix = (error: Recurrence) => string;

function symptom({ error_line, exit }: Failed): string {
  return error_line ? quotedError(error_line) : `${exit ? `status ${exit}` : "a failure"} and no error line`;
}

function about(target: string, layer: Layer, count: number, trigger: string, intervention: string): Intervention {
  return { layer, target, trigger, intervention, evidence_count: count };
}

/** A way in which a command never gets to do its work. */
interface FalseStart {
  layer: Layer;
  happened: string;
  todo: string;
}

const NOT_EXECUTABLE: FalseStart = {
  layer: "environment_contract",
  happened: "could not start",
  todo: "Make the file executable (`chmod +x`), or name its interpreter.",
};

const FALSE_STARTS: Partial<Record<FailureClass, FalseStart>> = {
  denied: {
    layer: "environment_contract",
    happened: "was refused",
    todo: "Give it that access, or tell others not to run it.",
  },
  missing_target: {
    layer: "action_realization",
    happened: "asked for something that is not there",
    todo: "Install what is missing, or put the right name in the README.",
  },
  bad_arguments: {
    layer: "action_realization",
    happened: "had wrong arguments",
    todo: "Put the right call in a script or in the README.",
  },
};

export function ofError(error: Recurrence, least: number, explained: boolean, knownFix: KnownFix): Intervention[] {
  const { latest, failures, flakes, inARow } = error;
  const said = symptom(latest);
  const one = (layer: Layer, count: number, happened: string, todo: string): Intervention[] => [
    about(latest.shape, layer, count, `${quotedCommand(latest.cmd)} ${happened}: ${said}.`, todo + knownFix(error)),
  ];
  const early = latest.exit === 126 ? NOT_EXECUTABLE : latest.class && FALSE_STARTS[latest.class];
  if (flakes >= least) {
    const flaky = `is flaky: it failed, then passed with nothing changed, ${times(flakes)}`;
    return one(
      "trajectory_regulation",
      flakes,
      flaky,
      "Find the race or the outside service behind it; until then, retry once.",
    );
  }
  if (failures < least) return [];
  if (early) return one(early.layer, failures, `${early.happened} ${times(failures)}`, early.todo);
  if (inARow >= Math.max(least, explained ? SEVERAL : 2)) {
    const rerun = `failed ${times(failures)}, ${inARow} of them in a row`;
    return one("trajectory_regulation", failures, rerun, "Fix the cause before you run it again.");
  }
  const repeated = `failed ${times(failures)} with the same error`;
  return explained
    ? []
    : one(
        "trajectory_regulation",
        failures,
        repeated,
        "Fix the cause for good, or check for it before the command runs.",
      );
}

export function ofStruggle({ latest: error, attempts, failures }: Struggle, knownFix: KnownFix): Intervention {
  const { shape, cmd } = error.latest;
  const count = [...failures.values()].reduce((sum, each) => sum + each);
  const trigger = `It has not passed after ${attempts.size} different attempts, the last ${quotedCommand(cmd)}: ${symptom(error.latest)}.`;
  const todo = "Find the cause before you try another variation, or tell others that it is broken.";
  return about(shape, "trajectory_regulation", count, trigger, todo + knownFix(error));
}

export function ofFix({ latest: { latest }, needed, fix }: Remedy & { fix: FixSummary }): Intervention {
  const home = fix.fix_cmd
    ? "Make that the default, in a script or the tool's settings."
    : fix.fix_steps.length > 0
      ? "Make that part of the set-up, or of the command itself."
      : "Guard that change with a test or a comment.";
  const trigger = `${quotedCommand(latest.cmd)} needed the same fix ${times(needed)}. After ${symptom(latest)}, ${fixPhrase(fix)}.`;
  return about(latest.shape, "procedural_skill", needed, trigger, home);
}

export function ofProtocol(
  protocol: Protocol,
  held: number,
  least: number,
  told: boolean,
  cured: Recurrence[],
): Intervention[] {
  const { shape, cmd, failed_cmd, successes } = protocol;
  const purpose = cured[0] ? ` to avoid ${symptom(cured[0].latest)}` : "";
  const todo = `Use ${quotedCommand(cmd)}${purpose}, and make that the default, in a script or the tool's settings.`;
  const failed = quotedCommand(failed_cmd);
  const found = [
    about(
      shape,
      "environment_contract",
      held,
      `An agent was about to run ${failed}, which fails here, and was held back ${times(held)}.`,
      todo,
    ),
    about(
      shape,
      "procedural_skill",
      told ? 0 : successes,
      `${failed} failed ${times(successes)}, and worked when it was started another way.`,
      todo,
    ),
  ];
  return found.filter(({ evidence_count }) => evidence_count >= least);
}
