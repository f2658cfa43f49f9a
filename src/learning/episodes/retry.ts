import { type Job, workOf } from "../../command/job.ts";
import { typedWords, unquoted } from "../../command/words.ts";
import type { Cause } from "../../reading/finding.ts";
import { without } from "../fix/change.ts";
import type { Directory, PartOf, Rewrite } from "../fix/part.ts";
import { isMade } from "../fix/rewrite.ts";
import type { Attempt } from "./attempt.ts";
import { faultOf, isComplaint } from "./blame.ts";
import { differences, type Hunk, rewriteOf, targetsOf } from "./differences.ts";
import { canStandFor, mendedPart } from "./mended.ts";

const HANDS_OVER = /^(?:--|run|exec|-c|--command)$/;

/** How a later command differs from a failed one. */
export interface Retried {
  parts: (Rewrite | Directory)[];
  /** Nothing connects it with the error but that it came next, and worked on the same things. */
  isGuess: boolean;
}

/** Whether a later command is the failed one behind words that start it: `nix develop -c pytest`. */
function isLaunched([first, ...others]: Hunk[], failed: Job, later: Job): boolean {
  // `bun run test` is the project's script, and `bun test` is not.
  const isInFront = first?.after === "" || HANDS_OVER.test(first?.to.join(" ") ?? "");
  if (!first || !isInFront || first.from.length > 0 || others.some(({ changesJob }) => changesJob)) return false;
  if (later.role === "package" && failed.role !== "package") return false;
  return (
    typedWords(failed.text).length > 1 || later.role === "script" || first.to.some((word) => HANDS_OVER.test(word))
  );
}

/** Whether another program does the failed one's kind of work on the same things. */
function takesOperands(failed: Job, later: Job): boolean {
  // `pytest test_tax.py` stands for `python test_tax.py`, but `manage.py migrate` not for `manage.py test`.
  const isTestFile = workOf(failed) === "test" && failed.script !== later.script;
  const targets = [...targetsOf(failed), ...(failed.script && isTestFile ? [failed.script] : [])];
  const words = typedWords(later.text).slice(1).map(unquoted);
  // `npm run build tax` after `make tax` may be the next stage.
  const isGuessable = workOf(failed) === "test" || (workOf(failed) === "build" && workOf(later) !== "build");
  return isGuessable && canStandFor(later, failed) && targets.length > 0 && without(targets, words).length === 0;
}

/** What a later run of the same job changed in its command. What the `latest` failure had already was in vain. */
export function rewritesBetween(first: Job, latest: Job, later: Job): PartOf<"rewrite">[] {
  const wasTried = (rewrite: Rewrite): boolean =>
    first.text !== latest.text && isMade(rewrite, typedWords(latest.text));
  return differences(first, later)
    .map(rewriteOf)
    .map((rewrite) => (wasTried(rewrite) ? { ...rewrite, inVain: true } : rewrite));
}

/** How a later command retries a failed one, if the change answers the error or the work is the same. It knows no tool. */
export function retryOf(cause: Cause, failed: Attempt, later: Attempt, root: string): Retried | undefined {
  const [before, after] = [failed.job, later.job];
  // `cat gen.py` after `python gen.py` only looks into the matter.
  if (after.role === "look" && before.role !== "look" && before.shape !== after.shape) return undefined;
  const fault = faultOf(cause, before);
  const mended = mendedPart(fault, cause, failed, later, root);
  if (mended) return { parts: [mended], isGuess: false };
  if (fault?.at === -1) return undefined;
  if (before.text === after.text)
    return failed.dir !== later.dir && isComplaint(cause)
      ? { parts: [{ kind: "directory", dir: later.dir }], isGuess: false }
      : undefined;
  const hunks = differences(before, after);
  const [first] = hunks;
  const isStillThere = !!fault && after.text.includes(fault.name);
  if (first && isLaunched(hunks, before, after) && (fault ? isStillThere : before.shape !== after.shape))
    return { parts: [{ ...rewriteOf(first), ...(fault ? { named: true } : {}) }], isGuess: !fault };
  return first && before.shape !== after.shape && takesOperands(before, after)
    ? { parts: hunks.map(rewriteOf), isGuess: true }
    : undefined;
}
