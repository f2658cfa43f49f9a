import { allOf } from "../../packs/output.ts";
import { type Candidate, lastSource } from "../candidates/candidate.ts";
import type { Line } from "../clean/lines.ts";
import { holdsAny, startsWithAny } from "../sign.ts";
import { hasDigit } from "./message.ts";

/** A path with a position after it: `a.c:3`, `a.ts(3,5)`, `"a.py", line 3`, `a.sh: line 3`, `a.pl line 3`. */
const LOCATION =
  /(?:^|[\s"'([])([^\s"'()[]*(?:\.[A-Za-z]\w*|file))(?::[[(]?[\d.]|\([\d,]+\):|"?[,:]? (?:on )?line \d| \d+:\d)/;
const NAMED_FILE = /[\w@~.:/\\+-]*\w\.[a-z]\w*(?![\w(.])/g;
const BARE_PATH = /^[\w@~.:/\\+-]+\.[A-Za-z]\w*$/;
const LIBRARY_MARKS = allOf("libraryFolders");
const NOT_THE_PROJECTS = allOf("libraryFrames");
const HEADINGS = ["___", "==="];
const REACH = { below: 60, above: 8, idle: 20, lintHeading: 500 };
const MOST_FILES = 30;

/** The source files that a cause is in or passes through: innermost first, and libraries' last. */
export function locationsOf(candidate: Candidate, lines: Line[]): string[] {
  const own = walk(lines, candidate.sources[0] ?? 0, candidate.sources[0] ?? 0, 1);
  const heading =
    own.length === 0 && (candidate.is === "lint" || candidate.basis.lint) && headingAbove(candidate.index, lines);
  if (heading) return [heading];
  // A traceback lists frames above its exception and most others below; either way the nearest is the innermost.
  const below = candidate.basis.traceback
    ? []
    : walk(lines, candidate.index + 1, lastSource(candidate) + REACH.below, 1);
  const top = candidate.basis.traceback
    ? (candidate.sources[0] ?? 0)
    : (candidate.report?.index ?? candidate.index - REACH.above);
  return librariesLast(
    own.concat(walk(lines, candidate.index, candidate.index, 1), below, walk(lines, candidate.index - 1, top, -1)),
  );
}

/** The causes' locations, and the files that their words name. */
export function filesOf(causes: { locations: string[]; line: string }[]): string[] {
  const paths: string[] = [];
  for (const { locations, line } of causes)
    paths.push(...locations, ...((line.includes(".") && line.match(NAMED_FILE)) || []));
  return librariesLast(paths.filter((path) => !path.includes("://"))).slice(0, MOST_FILES);
}

function librariesLast(paths: string[]): string[] {
  const own: string[] = [];
  const libraries: string[] = [];
  for (const path of paths) {
    const list = holdsAny(path, LIBRARY_MARKS) ? libraries : own;
    if (!list.includes(path)) list.push(path);
  }
  return own.concat(libraries);
}

/** Linters name a file once, above its problems. */
function headingAbove(index: number, lines: Line[]): string | undefined {
  for (let i = index - 1; i >= Math.max(0, index - REACH.lintHeading); i--)
    if (BARE_PATH.test(lines[i]?.text ?? "")) return lines[i]?.text;
  return undefined;
}

/** Locations from one line to another, up to a stretch with none or the next test's heading. */
function walk(lines: Line[], from: number, to: number, step: 1 | -1): string[] {
  const found: string[] = [];
  for (let i = from, idle = 0; (to - i) * step >= 0 && idle < REACH.idle; i += step) {
    const text = lines[i]?.text;
    if (text === undefined || startsWithAny(text, HEADINGS)) break;
    const path = locationIn(text);
    if (path) found.push(path);
    idle = path ? 0 : idle + 1;
  }
  return found;
}

function locationIn(text: string): string | undefined {
  if (
    !hasDigit(text) ||
    !holdsAny(text, [".", "file"]) ||
    text.includes("arning") ||
    startsWithAny(text, NOT_THE_PROJECTS)
  )
    return undefined;
  const path = LOCATION.exec(text)?.[1]?.replace("file://", "");
  if (!path || path.includes("://") || path.startsWith("<")) return undefined;
  // `psql:schema.sql:3:` names the program first; `C:` is a drive.
  return path.indexOf(":") > 1 ? path.slice(path.indexOf(":") + 1) : path;
}
