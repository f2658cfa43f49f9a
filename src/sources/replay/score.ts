import { typedWords } from "../../command/words.ts";
import type { Hint } from "../../learning/recall/hint.ts";
import { needsNothing, type TrueFix, type Truth } from "./history.ts";

/** What a hint says to do, in the form of a true fix. With nothing in it, it says to run the command again. */
export type Advice = TrueFix;

export interface Score {
  hints: number;
  /** The share of hints that name the true fix. Like the other shares, null when there is nothing to divide by. */
  precision: number | null;
  /** The share of repeats of a fixed error that got such a hint. */
  recall: number | null;
  /** The share of hints that name the true fix and no other file or step. */
  exact: number | null;
}

export function adviceOf(hint: Hint): Advice {
  if ("command" in hint) return { edits: [], steps: [], words: typedWords(hint.command) };
  const { edits = [], steps = [], command } = ("suggestion" in hint && hint.suggestion) || {};
  return {
    edits: edits.map(({ path }) => path),
    steps: steps.map(({ cmd }) => cmd),
    words: typedWords(command?.cmd ?? ""),
  };
}

function namesFix(advice: Advice, fix: TrueFix): boolean {
  if (needsNothing(fix)) return needsNothing(advice);
  return (["edits", "steps", "words"] as const).every((list) => fix[list].every((item) => advice[list].includes(item)));
}

function namesMore(advice: Advice, { edits, steps }: TrueFix): boolean {
  return advice.edits.length > edits.length || advice.steps.length > steps.length;
}

function share(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.round((part / whole) * 10_000) / 10_000;
}

/** Holds one memory's hints against the truth. */
export class Scorecard {
  private hints = 0;
  private judged = 0;
  private right = 0;
  private exact = 0;
  private repeats = 0;
  private recalled = 0;

  /** A failure whose truth is not known counts towards no share. */
  add(advice: Advice | undefined, truth: Truth | undefined): void {
    if (advice) this.hints++;
    if (truth?.repeat) this.repeats++;
    if (!advice || !truth) return;
    this.judged++;
    if (!namesFix(advice, truth.fix)) return;
    this.right++;
    if (truth.repeat) this.recalled++;
    if (!namesMore(advice, truth.fix)) this.exact++;
  }

  score(): Score {
    return {
      hints: this.hints,
      precision: share(this.right, this.judged),
      recall: share(this.recalled, this.repeats),
      exact: share(this.exact, this.judged),
    };
  }
}
