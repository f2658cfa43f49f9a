import { type Candidate, lastSource } from "./candidate.ts";
import type { Line } from "./lines.ts";

/** A path with a position after it: `a.c:3`, `a.ts(3,5)`, `"a.py", line 3`, `a.sh: line 3`, `a.pl line 3`. */
const LOCATION =
  /(?:^|[\s"'([]|file:\/\/)((?:[A-Za-z]:)?[\w@~./\\+\u00c0-\u1fff-]*(?:\.[A-Za-z]\w{0,9}|[Mm]akefile|Dockerfile))(?::\[?\d|\(\d|"?[,:]? (?:on )?line \d|:\(\.)/;
const NAMED_FILE = /(?:^|[\s"'`(])([\w@~./\\+-]*\w\.[a-z]\w{0,9})(?=$|[\s"'`):,])/g;
const BARE_PATH = /^[\w@~.:/\\+-]+\.[A-Za-z]\w*$/;
const LIBRARY =
  /node_modules|-packages\/|\/lib\/(?:python|ruby|go)|^\/usr\/|^\/rustc\/|\.cargo\/registry|\/pkg\/mod\/|\/gems\/|\/vendor\//;
const JDK_FRAME = /^at (?:java|jdk|sun|org\.junit)\./;
const REACH = 60;
const MOST_FILES = 30;

/** The source file that a cause is in. */
export function fileOf(candidate: Candidate, lines: Line[]): string | null {
  const near = locationsNear(candidate, lines);
  return near.find((path) => !LIBRARY.test(path)) ?? near[0] ?? null;
}

/** The files that the causes name or pass through: the project's before libraries', innermost first. */
export function filesOf(causes: Candidate[], lines: Line[]): string[] {
  const paths = causes.flatMap((cause) => [
    ...locationsNear(cause, lines),
    ...(cause.text.includes(".") ? Array.from(cause.text.matchAll(NAMED_FILE), (match) => match[1] ?? "") : []),
  ]);
  const unique = [...new Set(paths)];
  return [...unique.filter((path) => !LIBRARY.test(path)), ...unique.filter((path) => LIBRARY.test(path))].slice(
    0,
    MOST_FILES,
  );
}

/** Python lists frames above its exception and most others below; either way the nearest is the innermost. */
function locationsNear(candidate: Candidate, lines: Line[]): string[] {
  const own = candidate.sources.flatMap((i) => locationIn(lines[i]) ?? []);
  if ((candidate.is === "lint" || candidate.rule === "lint") && own.length === 0) {
    const heading = lines
      .slice(Math.max(0, candidate.index - 500), candidate.index)
      .findLast(({ text }) => BARE_PATH.test(text));
    if (heading) return [heading.text];
  }
  const below = candidate.rule === "python" ? [] : walk(lines, lastSource(candidate), 1, candidate.index + REACH);
  const top = Math.min(candidate.sources[0] ?? 0, candidate.report?.index ?? candidate.index - 8);
  return [...own, ...below, ...walk(lines, candidate.index, -1, top)];
}

/** Locations from one line to another, up to a stretch with none or the next test's heading. */
function walk(lines: Line[], from: number, step: 1 | -1, to: number): string[] {
  const found: string[] = [];
  for (let i = from + step, idle = 0; (to - i) * step >= 0 && idle < 20; i += step) {
    const line = lines[i];
    if (!line || line.text.startsWith("___") || line.text.startsWith("===")) break;
    const path = locationIn(line);
    if (path) found.push(path);
    idle = path ? 0 : idle + 1;
  }
  return found;
}

function locationIn(line: Line | undefined): string | undefined {
  if (!line || !(line.text.includes(".") || line.text.includes("file")) || line.text.includes("arning"))
    return undefined;
  return line.text.startsWith("at ") && JDK_FRAME.test(line.text) ? undefined : LOCATION.exec(line.text)?.[1];
}
