/** Does something once, and returns the milliseconds that it took. */
export type Trial = () => Promise<number>;

export interface Comparison {
  ms: number;
  /** The sum of the baseline's medians. */
  againstMs: number;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Trials take turns, so that a drift in the machine's speed hits all alike. The first round only warms up. */
export async function compare(rounds: number, subject: Trial, ...baseline: Trial[]): Promise<Comparison> {
  const series = [subject, ...baseline].map((trial) => ({ trial, times: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { trial, times } of series) times.push(await trial());
  }
  const [ms = Number.NaN, ...others] = series.map(({ times }) => median(times.slice(1)));
  return { ms, againstMs: others.reduce((sum, each) => sum + each, 0) };
}
