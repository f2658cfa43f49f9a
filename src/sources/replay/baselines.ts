import { typedWords } from "../../command/words.ts";
import type { Entry } from "../../learning/journal.ts";
import { needsNothing } from "./history.ts";
import type { Advice } from "./score.ts";

/** What each simpler memory knows a failure by. */
export const BASELINES = {
  no_memory: () => undefined,
  exact_text: ({ error_line }) => error_line,
  class_only: (entry) => entry.error_line && `${entry.shape}::${entry.class}`,
} satisfies Record<string, (failure: Entry) => string | undefined>;

export type BaselineName = keyof typeof BASELINES;

/** A memory that is handed the error lines and fixes that borg found, and offers the latest fix under the same key. */
export class Baseline {
  private readonly advice = new Map<string, Advice>();
  /** The keys under which each open error has been seen. */
  private readonly open = new Map<string, Set<string>>();

  constructor(private readonly keyOf: (failure: Entry) => string | undefined) {}

  see(entry: Entry): Advice | undefined {
    for (const closure of entry.closed ?? []) {
      const advice = { edits: closure.fix_edits, steps: closure.fix_steps, words: typedWords(closure.fix_cmd ?? "") };
      if (!needsNothing(advice) || closure.flaky)
        for (const key of this.open.get(closure.fp) ?? []) this.advice.set(key, advice);
      this.open.delete(closure.fp);
    }
    const [fp] = entry.fps ?? [];
    const key = fp && this.keyOf(entry);
    if (!fp || !key) return undefined;
    this.open.set(fp, (this.open.get(fp) ?? new Set<string>()).add(key));
    return this.advice.get(key);
  }
}
