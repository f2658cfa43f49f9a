import { withTrackOfEpisodes } from "../../learning/advice/scar.ts";
import { printOfFix } from "../../learning/advice/sharing.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import { keyOf, type Listed, type Scar } from "../../learning/records.ts";
import type { Patterns } from "../../reading/finding.ts";
import { anchored, wayOut, wayOutOfProtocol } from "./confined.ts";
import { notesIn, recordOf } from "./incoming.ts";
import { BadLine, lineIn } from "./line.ts";
import { asMetBy, type Person } from "./person.ts";

const FIXES_KEPT = 5;

/** One line of a shared file. */
export interface SharedLine {
  id: string;
  key: string;
  /** The lines that it has taken the place of. A union merge can bring them back. */
  replaces: string[];
  /** Undefined if it withdraws one. Its fixes may lead anywhere. */
  record: Listed | undefined;
  notes: string[];
  /** A scar's error as it is written, with nobody in it. */
  error?: Pick<Scar, "error_line" | "evidence">;
}

export interface Readership {
  repo: string;
  patterns: Patterns;
  person: Person;
}

export function sharedLineIn(text: string, { repo, patterns, person }: Readership): SharedLine | BadLine {
  const read = lineIn(text);
  if (read instanceof BadLine) return read;
  const { line, id } = read;
  if (line.kind === "repository") return new BadLine("part of an export of every repository");
  const { replaces } = line;
  if (line.kind === "withdrawn") return { id, key: line.key, replaces, record: undefined, notes: [] };
  const error = line.kind === "scar" && { error_line: line.error_line, evidence: line.evidence };
  const met = error && {
    error_line: asMetBy(person, error.error_line),
    evidence: error.evidence.map((each) => asMetBy(person, each)),
  };
  const given = recordOf({ ...line, ...met }, { repo, patterns, origin: "shared" });
  if (given instanceof BadLine) return given;
  const record =
    given.kind === "scar" ? { ...given, episodes: given.episodes.map((fix) => anchored(fix, person.root)) } : given;
  return {
    id,
    key: keyOf(record),
    replaces,
    record,
    notes: line.kind === "scar" ? notesIn(line) : [],
    ...(error && { error }),
  };
}

/** The lines that hold a record, the latest first. */
export function latestFirst(lines: SharedLine[]): SharedLine[] {
  return lines
    .filter(({ record }) => record)
    .sort((a, b) => (a.record?.ms ?? 0) - (b.record?.ms ?? 0))
    .reverse();
}

export function distinctFixes(fixes: Fix[]): Fix[] {
  const prints = fixes.map(printOfFix);
  return fixes.filter((fix, at) => prints.indexOf(printOfFix(fix)) === at).slice(0, FIXES_KEPT);
}

/** All that the lines of one record say. Two branches that both shared it leave two. */
export function contentsOf(lines: SharedLine[]): { fixes: Fix[]; notes: string[] } {
  const ordered = latestFirst(lines);
  return {
    fixes: distinctFixes(ordered.flatMap(({ record }) => (record?.kind === "scar" ? record.episodes : []))),
    notes: [...new Set(ordered.flatMap(({ notes }) => notes))],
  };
}

/** The folders and files by which a line leads out of the clone at `root`. */
export function waysOut({ record }: SharedLine, root: string): string[] {
  const clone = { root, operandsToo: true };
  if (record?.kind === "protocol") return [wayOutOfProtocol(record, clone) ?? []].flat();
  return record?.episodes.flatMap((fix) => wayOut(fix, clone) ?? []) ?? [];
}

/** The record that some lines of one key come to, without what leads out of the clone. */
export function recordOfLines(lines: SharedLine[], root: string): Listed | undefined {
  const records = latestFirst(lines.filter((line) => line.record?.kind === "scar" || waysOut(line, root).length === 0));
  const latest = records[0]?.record;
  if (latest?.kind !== "scar") return latest;
  const { fixes, notes } = contentsOf(lines);
  const episodes = fixes.filter((fix) => !wayOut(fix, { root, operandsToo: true }));
  if (episodes.length + notes.length === 0) return undefined;
  if (lines.length === 1 && latest.episodes.length === 1 && episodes.length === 1) return { ...latest, notes };
  const scars = records.map(({ record }) => record as Scar);
  const scar = withTrackOfEpisodes({
    ...latest,
    episodes,
    note: notes.join("; ") || null,
    notes,
    gave_way_to: [...new Set(scars.flatMap(({ gave_way_to = [] }) => gave_way_to))].slice(0, FIXES_KEPT),
    ...(scars.some(({ recurs }) => recurs) && { recurs: true }),
  });
  // What is shown of a scar that came as a conclusion is its first episode.
  const best = episodes[scar.advice[0]?.episode ?? 0];
  return !best || best === episodes[0]
    ? scar
    : withTrackOfEpisodes({ ...scar, episodes: [best, ...episodes.filter((fix) => fix !== best)] });
}
