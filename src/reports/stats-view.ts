import type { Paint } from "../support/paint.ts";
import { cut, printable } from "../support/printable.ts";
import { counted } from "../views/phrases.ts";
import { table } from "../views/table.ts";
import type { Stats, Wait } from "./stats.ts";

const BAR = 30;
const SHAPE_LIMIT = 30;

function duration(ms: number): string {
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 5_400_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

function waitPhrase({ count, median_ms }: Wait): string {
  return median_ms === null ? "none yet" : `${duration(median_ms)} (median of ${count})`;
}

function chart(weeks: Stats["weeks"], paint: Paint): string[] {
  const most = Math.max(...weeks.map(({ runs }) => runs));
  const cells = (count: number): number => Math.ceil((count / most) * BAR);
  const labels = table(weeks.map(({ week, runs, failures }) => [week, `${failures}`, "of", `${runs}`]));
  return weeks.map(({ runs, failures }, index) => {
    const bar = paint("red", "█".repeat(cells(failures))) + paint("dim", "░".repeat(cells(runs) - cells(failures)));
    return `${labels[index]}  ${bar}`.trimEnd();
  });
}

export function statsView(stats: Stats, paint: Paint, columns: number): string {
  const { runs, failures, repeats, time_to_pass, costliest, flakiest } = stats;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", paint("bold", title), ...lines.map((line) => `  ${line}`)] : [];
  const costs = table(
    costliest.map(({ shape, cost_ms, failures }) => [printable(shape, SHAPE_LIMIT), duration(cost_ms), `${failures}×`]),
  );
  return [
    `${counted(runs, "run")}, ${counted(failures, "failure")}, ${counted(repeats, "repeat")} of an earlier error`,
    `${counted(stats.hints_shown, "hint")} shown, ${stats.hints_followed} followed`,
    ...section("From failure to pass", [
      `with a hint  ${waitPhrase(time_to_pass.with_hint)}`,
      `without      ${waitPhrase(time_to_pass.without_hint)}`,
    ]),
    ...section(
      "Costliest errors, in time and failures",
      costliest.map(({ error_line }, index) => cut(`${costs[index]}  ${printable(error_line, 160)}`, columns - 2)),
    ),
    ...section(
      "Flakiest commands, by passes on a plain rerun",
      table(flakiest.map(({ shape, flakes }) => [printable(shape, SHAPE_LIMIT), `${flakes}×`])),
    ),
    ...section("Failures and runs by week", chart(stats.weeks, paint)),
  ].join("\n");
}
