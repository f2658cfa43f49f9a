import type { FailedTest } from "../../packs/format.ts";
import type { Line } from "../clean/lines.ts";

/** The part of the output in which a runner reports one failed test. */
export interface Report {
  /** The index of its opening line. */
  index: number;
  name: string | undefined;
  message: FailedTest["message"];
  /** Found by a pattern that many runners share, whose `name` may be a file or a heading. */
  vague: boolean;
  tagged: boolean;
}

const LONGEST_REPORT = 150;

/** For each line, the report that it belongs to. */
export function reportsOf(lines: Line[], signs: FailedTest[], isIgnored: boolean[]): (Report | undefined)[] {
  if (signs.length === 0) return [];
  let open: Report | undefined;
  return lines.map(({ text }, index) => {
    if (open && index - open.index > LONGEST_REPORT) open = undefined;
    for (const { has, line, message, vague = false, tagged = false } of signs) {
      const match = text.includes(has) && !isIgnored[index] && line.exec(text);
      if (!match) continue;
      open = { index, name: match[1], message, vague, tagged };
      break;
    }
    return open;
  });
}

/** The failed tests, each once, as the runner names them. */
export function testNames(reports: Report[]): string[] {
  const exact = reports.filter(({ vague, name }) => !vague && name !== undefined);
  const names = new Set<string>();
  for (const { name } of exact.length > 0 ? exact : reports) if (name) names.add(name);
  return [...names];
}
