import { cut } from "../support/printable.ts";
import { plain, rowsOf } from "./clean/terminal.ts";

const RECOMMENDS =
  /(?:^\W*|[.:;,!] +\W?|\b(?:please|to|can|should|must|or|you|by|first) )(?:(?:re-?)?run|try|use|install|pass|(?:un)?set|add|export)\b|did you (?:mean|forget)|\b(?:try|by|with) running\b|\bto (?:fix|update|install)\b|\b(?:with|using|running) [`'"]|most similar/i;
/** An echoed command, a test's name or a line of source. */
const QUOTES_SOMETHING = /^(?:\[\S+\] )?[$>+] |^(?:=== RUN|\(pass\)|[✓✔])|^\d* *\d+ *[|│]/;
const LINES_READ = 400;
const KEPT = { first: 2, last: 2, length: 200 };

/** The few lines in which a failure's output says what to do about it, masked. */
export function recommendationsIn(output: string, mask: (text: string) => string): string[] {
  const lines = rowsOf(output)
    .slice(-LINES_READ)
    .map((row) => plain(row).trim())
    .filter(Boolean);
  const found = lines.flatMap((line, at) => {
    if (QUOTES_SOMETHING.test(line) || !RECOMMENDS.test(line)) return [];
    return /(?:[:?]| is| are)$/.test(line) ? `${line} ${lines[at + 1] ?? ""}` : line;
  });
  return [...new Set(found)]
    .filter((_, at, all) => at < KEPT.first || at >= all.length - KEPT.last)
    .map((line) => cut(mask(line), KEPT.length));
}
