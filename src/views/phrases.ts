import type { Standing } from "../learning/records.ts";

const UNITS: [name: string, ms: number][] = [
  ["year", 365 * 86_400_000],
  ["month", 30 * 86_400_000],
  ["week", 7 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** `1 scar`, `2 scars`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function ago(ms: number, now: number): string {
  if (ms === 0) return "unknown";
  const [name, length] = UNITS.find(([, unit]) => now - ms >= unit) ?? [];
  return name && length ? `${counted(Math.floor((now - ms) / length), name)} ago` : "just now";
}

export function tally({ successes, misses }: Pick<Standing, "successes" | "misses">): string {
  return `${counted(successes, "success", "successes")}, ${counted(misses, "miss", "misses")}`;
}
