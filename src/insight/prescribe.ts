import { keyOf, keys, type MemoryRecord, NO_FIX, type Protocol } from "../memory/records.ts";
import { isDegraded } from "../memory/trust.ts";
import { advice, type FixSummary, fixPhrase, quotedCommand, quotedError } from "../memory/wording.ts";
import { type Intervention, type Layer, times } from "./intervention.ts";
import type { Failed, Recurrence, Recurrences, Remedy, Struggle } from "./recurrences.ts";

/** This many different attempts make an unfinished failure an abandoned one. */
const SEVERAL = 3;

/** What a repository's store adds to its journal. */
export interface Background {
  records: MemoryRecord[];
  /** In how many sessions each record held a command back. */
  held: Map<string, number>;
}

type KnownFix = (error: Recurrence) => string;

function symptom({ error_line, exit }: Failed): string {
  return error_line ? quotedError(error_line) : `${exit ? `status ${exit}` : "a failure"} and no error line`;
}

function about(target: string, layer: Layer, count: number, trigger: string, intervention: string): Intervention {
  return { layer, target, trigger, intervention, evidence_count: count };
}

/** The layer of a command that never got to do its work, and what to do about it. */
function falseStart(failed: Failed): [Layer, string, string] | undefined {
  const error = symptom(failed);
  if (failed.exit === 126)
    return [
      "environment_contract",
      "could not start",
      `Make it executable (\`chmod +x\`) or name its interpreter, to end ${error}.`,
    ];
  if (failed.class === "denied")
    return [
      "environment_contract",
      "was refused",
      `Grant the access behind ${error}, or write down that it is off limits.`,
    ];
  if (failed.class === "missing_target")
    return [
      "action_realization",
      "named something unknown",
      `Install what ${error} asks for, or write down its right name.`,
    ];
  if (failed.class === "bad_arguments")
    return [
      "action_realization",
      "was malformed",
      `Write down the right arguments, or put the call in a script, to end ${error}.`,
    ];
  return undefined;
}

function ofError(error: Recurrence, least: number, explained: boolean, knownFix: KnownFix): Intervention[] {
  const { latest, failures, flakes, inARow } = error;
  const said = symptom(latest);
  const one = (layer: Layer, count: number, happened: string, todo: string): Intervention[] => [
    about(latest.shape, layer, count, `${quotedCommand(latest.cmd)} ${happened}.`, todo + knownFix(error)),
  ];
  const [layer, happened = "", todo = ""] = falseStart(latest) ?? [];
  if (flakes >= least) {
    const flaky = `is flaky: it failed, then passed with nothing changed, ${times(flakes)}`;
    return one(
      "trajectory_regulation",
      flakes,
      flaky,
      `Find the race or outside service behind ${said}; until then, retry once.`,
    );
  }
  if (failures < least) return [];
  if (layer) return one(layer, failures, `${happened} ${times(failures)}`, todo);
  if (inARow >= Math.max(least, explained ? SEVERAL : 2)) {
    const rerun = `failed ${times(failures)}, ${inARow} of them in a row with the same command and error`;
    return one("trajectory_regulation", failures, rerun, `Do not rerun it until the cause of ${said} has changed.`);
  }
  const repeated = `failed ${times(failures)} with the same error`;
  return explained
    ? []
    : one("trajectory_regulation", failures, repeated, `Remove the cause of ${said}, or check for it first.`);
}

function ofStruggle({ latest: error, attempts, failures }: Struggle, knownFix: KnownFix): Intervention {
  const { shape, cmd } = error.latest;
  const count = [...failures.values()].reduce((sum, each) => sum + each);
  const trigger = `It has not passed after ${attempts.size} different attempts, the last ${quotedCommand(cmd)}.`;
  const todo = `Stop trying variations: find the cause of ${symptom(error.latest)}, or write down that it is broken.`;
  return about(shape, "trajectory_regulation", count, trigger, todo + knownFix(error));
}

/** Joins the parts that were always needed together, and drops those that only came along with a stronger one. */
function wholeFixes(remedies: Remedy[]): (Remedy & { fix: FixSummary })[] {
  const whole = new Map<Recurrence, Remedy & { fix: FixSummary }>();
  for (const remedy of remedies.toSorted((a, b) => b.needed - a.needed)) {
    const known = whole.get(remedy.latest) ?? { ...remedy, fix: NO_FIX };
    if (known.needed > remedy.needed) continue;
    const { fix_cmd = known.fix.fix_cmd, fix_edits = [], fix_steps = [] } = remedy.part;
    const lists = {
      fix_edits: [...known.fix.fix_edits, ...fix_edits],
      fix_steps: [...known.fix.fix_steps, ...fix_steps],
    };
    whole.set(remedy.latest, { ...known, fix: { ...known.fix, fix_cmd, ...lists } });
  }
  return [...whole.values()];
}

function ofFix({ latest: { latest }, needed, fix }: Remedy & { fix: FixSummary }): Intervention {
  const home = fix.fix_cmd
    ? "Make that the default, in a script or the tool's settings."
    : fix.fix_steps.length > 0
      ? "Make that part of the set-up, or of the command itself."
      : "Guard that change with a test or a comment.";
  const trigger = `${quotedCommand(latest.cmd)} needed the same fix ${times(needed)}.`;
  return about(
    latest.shape,
    "procedural_skill",
    needed,
    trigger,
    `After ${symptom(latest)}, ${fixPhrase(fix)}. ${home}`,
  );
}

function ofProtocol(protocol: Protocol, held: number, least: number, told: boolean): Intervention[] {
  const { shape, cmd, failed_cmd, successes, retired } = protocol;
  const todo = `Use ${quotedCommand(cmd)}, and make that the default, in a script or the tool's settings.`;
  const failed = quotedCommand(failed_cmd);
  const found = [
    about(shape, "environment_contract", held, `${failed} was held back ${times(held)}, as known to fail.`, todo),
    about(
      shape,
      "procedural_skill",
      told ? 0 : successes,
      `${failed} had to be started another way ${times(successes)}.`,
      todo,
    ),
  ];
  return retired ? [] : found.filter(({ evidence_count }) => evidence_count >= least);
}

/** What to change about everything that recurred at least `least` times. */
export function prescribe(seen: Recurrences, least: number, { records, held }: Background): Intervention[] {
  const byKey = new Map(records.map((record) => [keyOf(record), record]));
  function knownFix({ latest, fix }: Recurrence): string {
    const scar = byKey.get(keys.scar(latest.fp));
    if (scar && isDegraded(scar)) return "";
    const told = scar?.kind === "scar" ? advice(scar, scar.note) : fix && advice(fix, null);
    return told ? ` Known fix${scar && scar.origin !== "own" ? " (shared)" : ""}: ${told}` : "";
  }

  const fixes = wholeFixes([...seen.remedies.values()].filter(({ needed }) => needed >= least));
  const struggles = [...seen.struggles.values()].filter(({ attempts }) => attempts.size >= Math.max(SEVERAL, least));
  const explained = new Set([
    ...fixes.flatMap(({ cured }) => [...cured]),
    ...struggles.flatMap(({ failures }) =>
      [...failures].flatMap(([error, count]) => (count === error.failures ? error : [])),
    ),
  ]);
  const isTold = ({ shape }: Protocol): boolean =>
    fixes.some(({ fix, latest }) => fix.fix_cmd && latest.latest.shape === shape);
  return [
    ...[...seen.errors.values()].flatMap((error) => ofError(error, least, explained.has(error), knownFix)),
    ...struggles.map((struggle) => ofStruggle(struggle, knownFix)),
    ...fixes.map(ofFix),
    ...records.flatMap((record) =>
      record.kind === "protocol" ? ofProtocol(record, held.get(record.id) ?? 0, least, isTold(record)) : [],
    ),
  ];
}
