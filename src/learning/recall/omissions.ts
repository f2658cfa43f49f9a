import { commandText, sourcedBy } from "../../command/job.ts";
import { typedWords } from "../../command/words.ts";
import { CACHES } from "../../packs/variables.ts";
import { lists } from "../../support/word-list.ts";
import type { Advice } from "../advice/advice.ts";
import { variablesSetBy } from "../advice/evidence.ts";
import { isName, namedBy, wordsIn } from "../advice/subject.ts";
import { hasSetting } from "../episodes/environment.ts";
import { isSameFile } from "../episodes/named-files.ts";
import { without } from "../fix/change.ts";
import { kindOf, type Omission } from "../fix/kinds.ts";
import { type Part, partsOfKind } from "../fix/part.ts";
import { creates } from "../fix/patch.ts";
import type { Scar } from "../records.ts";
import type { Met, Situation } from "./situation.ts";

const TEMPORARY_FOLDER =
  /(?<![\w.])(?:\/private)?\/(?:tmp|var\/tmp|var\/folders\/[^/]+\/[^/]+\/T)\/[\w.-]+(?=\/)|(?<==)\/tmp\/[\w.-]+/g;

/** `rows.py` may be how a tool spells `pkg/rows.py`, unless there are both. */
function isSamePlace(a: string | null, b: string | null, { exists }: Situation): boolean {
  return a === b || (!!a && !!b && isSameFile(a, b) && !(exists(a) && exists(b)));
}

/** Whether an error is where it was in an episode: in the same file, and in the same test or else the same job. */
function isSameFailure({ failed }: Advice, { file }: Met, situation: Situation): boolean {
  const { failedTests, ran } = situation;
  if (!isSamePlace(failed.file ?? file, file, situation)) return false;
  if (failed.tests.length > 0 && failedTests.length > 0) return failed.tests.some((test) => failedTests.includes(test));
  return !ran || ran.attempt.job.shape === failed.shape;
}

/** All that changed in the episode from which the advice was chosen. */
function changesWith({ ms }: Advice, { episodes }: Scar): Part[] {
  return episodes.find((episode) => episode.ms === ms)?.parts.filter(({ inVain }) => !inVain) ?? [];
}

/** `git pull origin tax` cured `git push origin tax`, and `mkdir out/tax` cured `cp a out/tax/a`. Neither is for `vat`. */
function hasOldOperand(scar: Scar, advice: Advice, met: Met, { ran }: Situation): boolean {
  const { failed, parts } = advice;
  const job = ran?.attempt.job;
  if (!job) return false;
  const holdsLost = (some: Part[], old: string): boolean => {
    const added = some.filter((part) => part.kind === "step" || (part.kind === "rewrite" && part.from.length === 0));
    if (added.length === 0) return false;
    const lost = without(wordsIn(old), wordsIn(`${commandText(job)} ${met.line} ${failed.shape}`));
    return added.some((part) => wordsIn(kindOf(part).text(part)).some((word) => lost.includes(word) && isName(word)));
  };
  // A run of everything includes that day's work.
  const isNarrow = job.shape === failed.shape && job.operands.length + job.selection.length > 0;
  const operands = isNarrow ? typedWords(failed.cmd).filter((word, at) => at > 0 && !word.startsWith("-")) : [];
  // Without the `git rebase origin/tax` that came after it, `git fetch` is no cure.
  const whole = changesWith(advice, scar);
  const line = met.fp === scar.fp ? (failed.line ?? scar.error_line) : met.line;
  return holdsLost(parts, operands.join(" ")) || (line !== met.line && holdsLost([...parts, ...whole], line));
}

/** The same words about another file, or from another test, are another problem. */
function isForElsewhere(part: Part, scar: Scar, advice: Advice, met: Met, situation: Situation): boolean {
  if (scar.class === "test_failure") return !isSameFailure(advice, met, situation);
  // Any file is missing until it is made, so that alone does not show that this one is needed here.
  const isNewFile = part.kind === "edit" && creates(part) && !advice.given && !namedBy(met.line)(part.path);
  if (isNewFile && !isSameFailure(advice, met, situation)) return true;
  if (!scar.local || isSamePlace(advice.failed.file, met.file, situation)) return false;
  const isSameJob = situation.ran?.attempt.job.shape === advice.failed.shape;
  return part.kind === "edit" || !(advice.earned || (isSameJob && partsOfKind(advice.parts, "edit").length === 0));
}

export function needsLostFolder(part: Part, met: Met, { exists }: Situation): boolean {
  const isCache = part.kind === "variable" && lists(CACHES, part.name.toUpperCase());
  const folders = part.kind === "edit" || isCache ? [] : (kindOf(part).text(part).match(TEMPORARY_FOLDER) ?? []);
  return folders.some((folder) => !met.line.includes(folder) && !exists(folder));
}

/** `source .venv/bin/activate` is in place for as long as the variables that it set are. */
function isStillActive(part: Part, changes: Part[], { ran }: Situation): boolean {
  if (part.kind !== "step" || !ran) return false;
  const set = variablesSetBy(part, changes);
  return (
    sourcedBy(ran.attempt.job).includes(part.cmd) || (set.length > 0 && set.every((each) => hasSetting(ran.env, each)))
  );
}

/** Tells why a part of some advice is not for today's failure, where that takes more than the part itself. */
export function omissionsIn(
  scar: Scar,
  advice: Advice,
  met: Met,
  situation: Situation,
): (part: Part) => Omission | undefined {
  const isOld = hasOldOperand(scar, advice, met, situation);
  const changes = changesWith(advice, scar);
  return (part) => {
    if (isOld || isForElsewhere(part, scar, advice, met, situation)) return "elsewhere";
    return isStillActive(part, changes, situation) ? "in place" : undefined;
  };
}
