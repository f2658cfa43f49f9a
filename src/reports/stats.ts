import { type Entry, isEntry, type Tally } from "../learning/journal.ts";
import { type FailureStreak, showedHint, streaksIn } from "./failure-streaks.ts";

const TOP = 5;
const WEEKS = 12;
const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;
/** Unix time starts on a Thursday. */
const FIRST_MONDAY = 4 * DAY_MS;

export interface Wait {
  count: number;
  median_ms: number | null;
}

/** Only what the journal shows. */
export interface Stats {
  runs: number;
  failures: number;
  /** Failures with an error that had been seen before. */
  repeats: number;
  hints_shown: number;
  hints_followed: number;
  time_to_pass: { with_hint: Wait; without_hint: Wait };
  costliest: { shape: string; error_line: string; failures: number; cost_ms: number }[];
  flakiest: { shape: string; flakes: number }[];
  /** Each is named by its Monday, in UTC. */
  weeks: { week: string; runs: number; failures: number }[];
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

function waitOf(streaks: FailureStreak[]): Wait {
  const waits = streaks.map(({ cost }) => cost).sort((a, b) => a - b);
  const middle = waits.slice((waits.length - 1) >> 1, (waits.length >> 1) + 1);
  return { count: waits.length, median_ms: waits.length > 0 ? Math.round(sum(middle) / middle.length) : null };
}

/** The hints whose fix a later run had in place. A pass of the shape without it ends the wait. */
function followedHints(entries: Entry[]): number {
  const waiting = new Map<string, Entry[]>();
  let count = 0;
  for (const entry of entries) {
    const key = `${entry.tree} ${entry.shape}`;
    const shown = waiting.get(key) ?? [];
    const left = shown.filter(({ hint = "" }) => !entry.followed?.includes(hint));
    count += shown.length - left.length;
    waiting.set(key, entry.closed ? [] : showedHint(entry) ? [...left, entry] : left);
  }
  return count;
}

function costliest(streaks: FailureStreak[]): Stats["costliest"] {
  return [...Map.groupBy(streaks, ({ shape, fp }) => `${shape} ${fp}`).values()]
    .map((same) => {
      const { shape, error_line } = same.at(-1) as FailureStreak;
      const cost_ms = sum(same.map(({ cost }) => cost));
      return { shape, error_line, failures: sum(same.map(({ failures }) => failures)), cost_ms };
    })
    .sort((a, b) => b.cost_ms - a.cost_ms || b.failures - a.failures)
    .slice(0, TOP);
}

function flakiest(streaks: FailureStreak[]): Stats["flakiest"] {
  const flaky = streaks.filter(({ ending }) => ending === "flaky");
  return Array.from(
    Map.groupBy(flaky, ({ shape }) => shape),
    ([shape, { length }]) => ({ shape, flakes: length }),
  )
    .sort((a, b) => b.flakes - a.flakes)
    .slice(0, TOP);
}

/** The latest weeks up to that of the last run, empty ones included. */
function weeksOf(runs: (Entry | Tally)[]): Stats["weeks"] {
  const byWeek = Map.groupBy(runs, ({ ms }) => Math.floor((ms - FIRST_MONDAY) / WEEK_MS));
  const last = Math.max(...byWeek.keys());
  const length = Math.min(WEEKS, last - Math.min(...byWeek.keys()) + 1);
  return Array.from({ length }, (_, index) => {
    const week = last - length + 1 + index;
    const own = byWeek.get(week) ?? [];
    const monday = new Date(FIRST_MONDAY + week * WEEK_MS).toISOString().slice(0, 10);
    return { week: monday, runs: own.length, failures: own.filter(({ outcome }) => outcome === "fail").length };
  });
}

export function statsOf(runs: (Entry | Tally)[], openMs: number): Stats {
  const entries = runs.filter(isEntry);
  const failures = entries.filter(({ outcome }) => outcome === "fail");
  const errors = failures.flatMap(({ fps }) => fps?.[0] ?? []);
  const streaks = streaksIn(entries, openMs);
  const passed = streaks.filter(({ ending }) => ending !== "open");
  return {
    runs: runs.length,
    failures: failures.length,
    repeats: errors.length - new Set(errors).size,
    hints_shown: failures.filter(showedHint).length,
    hints_followed: followedHints(entries),
    time_to_pass: {
      with_hint: waitOf(passed.filter(({ hinted }) => hinted)),
      without_hint: waitOf(passed.filter(({ hinted }) => !hinted)),
    },
    costliest: costliest(streaks),
    flakiest: flakiest(streaks),
    weeks: weeksOf(runs),
  };
}
