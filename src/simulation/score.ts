import type { Hint } from "../learning/recall.ts";
import { needsNothing, type TrueFix, type Truth } from "./history.ts";

/** What a hint says to do, in the words that its reader sees. Without words, it says to run the command again. */
export interface Advice {
  words: string;
}

export interface Score {
  hints: number;
  /** The share of hints that name the true fix. Like the other shares, null when there is nothing to divide by. */
  precision: number | null;
  /** The share of repeats of a fixed error that got such a hint. */
  recall: number | null;
  /** The share of hints that name the true fix and no other file or step. */
  exact: number | null;
}

const BEFORE_ADVICE = /^.*" was hit before; /;
const STEPS = / after running (`.*`)/;
const EDITS = / editing (.*)$/;

export function adviceOf({ record, text }: Hint): Advice {
  // The error's own words may name the file that is to be edited.
  return { words: record.kind === "flake" ? "" : text.replace(BEFORE_ADVICE, "") };
}

export function namesFix({ words }: Advice, fix: TrueFix): boolean {
  if (needsNothing(fix)) return words === "";
  const edited = ` ${EDITS.exec(words)?.[1]?.replace(/(?: and \d+ more)?\.?$/, "")},`;
  const typed = words.split(/[\s`]/);
  return (
    fix.edits.every((path) => edited.includes(` ${path},`)) &&
    fix.steps.every((step) => words.includes(`\`${step}\``)) &&
    fix.words.every((word) => typed.includes(word))
  );
}

function namesMore({ words }: Advice, { edits, steps }: TrueFix): boolean {
  const listed = (list: RegExp): number => list.exec(words)?.[1]?.split(", ").length ?? 0;
  return listed(EDITS) > edits.length || listed(STEPS) > steps.length;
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
