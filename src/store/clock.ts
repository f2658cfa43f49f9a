/** Clocks that are kept in time differ by less than this. */
const SKEW_MS = 60_000;

export function isAhead(ms: number): boolean {
  return ms > Date.now() + SKEW_MS;
}

/** A time from a clock that ran ahead would outrank all that comes later, so it counts as the oldest. */
export function believed(ms: number): number {
  return isAhead(ms) ? 0 : ms;
}
