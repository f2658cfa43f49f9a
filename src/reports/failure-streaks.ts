import type { Entry } from "../learning/journal.ts";

/** The time during which one error stood in one worktree. */
export interface FailureStreak {
  fp: string;
  shape: string;
  error_line: string;
  /** When its first failure ended. */
  start: number;
  /** The time from then to the end of the pass. Without a pass, only the time that its failing runs took is known. */
  cost: number;
  failures: number;
  hinted: boolean;
  ending: "fixed" | "flaky" | "open";
}

export function showedHint({ hint, untold }: Entry): boolean {
  return hint !== undefined && !untold;
}

/** `openMs` is how long a failure stays open. */
export function streaksIn(entries: Entry[], openMs: number): FailureStreak[] {
  const streaks: FailureStreak[] = [];
  const open = new Map<string, Map<string, FailureStreak>>();
  for (const entry of entries) {
    const { tree, shape, ms, outcome, error_line, closed = [] } = entry;
    const ofShape = open.get(`${tree} ${shape}`) ?? new Map<string, FailureStreak>();
    open.set(`${tree} ${shape}`, ofShape);
    for (const { fp, flaky } of closed) {
      const streak = ofShape.get(fp);
      if (streak) Object.assign(streak, { cost: ms - streak.start, ending: flaky ? "flaky" : "fixed" });
      ofShape.delete(fp);
    }
    const [fp] = entry.fps ?? [];
    if (outcome !== "fail" || entry.kind !== "error" || !fp || !error_line) continue;
    let streak = ofShape.get(fp);
    if (!streak || ms - streak.start >= openMs) {
      streak = { fp, shape, error_line, start: ms, cost: 0, failures: 0, hinted: false, ending: "open" };
      streaks.push(streak);
      ofShape.set(fp, streak);
    }
    streak.failures++;
    streak.cost += ms - entry.start;
    streak.hinted ||= showedHint(entry);
  }
  return streaks;
}
