import { BASELINES, Baseline, type BaselineName } from "./baselines.ts";
import type { HistoryEvent } from "./history.ts";
import { Player } from "./player.ts";
import { adviceOf, type Score, Scorecard } from "./score.ts";

export interface Replayed extends Score {
  runs: number;
  failures: number;
  /** Failures whose cause had been fixed before. */
  repeats: number;
  baselines: Record<BaselineName, Score>;
}

/** Scores borg and the baselines on one history. */
export function replay(history: Iterable<HistoryEvent>): Replayed {
  const player = new Player();
  const card = new Scorecard();
  const rivals = Object.entries(BASELINES).map(([name, keyOf]) => {
    return { name, keyOf, memory: new Baseline(keyOf), card: new Scorecard() };
  });
  const counts = { runs: 0, failures: 0, repeats: 0 };

  for (const event of history) {
    const { entries, hint } = player.play(event);
    if (event.event === "trace") for (const rival of rivals) rival.memory = new Baseline(rival.keyOf);
    if (event.event !== "run") continue;
    counts.runs++;
    if (entries.some(({ outcome }) => outcome === "fail")) counts.failures++;
    if (event.truth?.repeat) counts.repeats++;
    card.add(hint && adviceOf(hint), event.truth);
    for (const rival of rivals)
      rival.card.add(entries.map((entry) => rival.memory.see(entry)).find(Boolean), event.truth);
  }
  const baselines = Object.fromEntries(rivals.map(({ name, card }) => [name, card.score()]));
  return { ...counts, ...card.score(), baselines: baselines as Replayed["baselines"] };
}
