import { withAdvice } from "../../learning/advice/advice.ts";
import { bounded, withTrackOfEpisodes } from "../../learning/advice/scar.ts";
import type { Track } from "../../learning/advice/track-record.ts";
import type { Episode, Fix, FixSummary } from "../../learning/fix/fix.ts";
import {
  type Correction,
  idFor,
  keyOf,
  type Listed,
  NOTE_LIMIT,
  type Protocol,
  type Scar,
} from "../../learning/records.ts";
import { type Cause, CLASSES, type Patterns } from "../../reading/finding.ts";
import { rereadCause } from "../../reading/read.ts";
import { MASK, recordMask } from "../../secrets/mask.ts";
import { believed } from "../clock.ts";
import { type FlatScar, isEmpty, scarOfFlat } from "../formats/format-1.ts";
import { type OldEpisode, type OldScar, scarOfFormat2, type WordLists } from "../formats/format-2.ts";
import { SHARED_VERSION } from "../layout.ts";
import { BadRecord, changeIn, Fields } from "./fields.ts";

export const FILE_LIMIT = 50 * 1024 * 1024;
export const LINE_LIMIT = 1024 * 1024;
const PATCH_LIMIT = 17 * 1024;
const MOST_EPISODES = 10;

/** Where a stranger's records are to live. */
export interface Destination {
  repo: string;
  patterns: Patterns;
  origin: "imported" | "shared";
  mask?: (text: string) => string;
  /** Fills in what another program leaves out. */
  understand?<Some extends FlatScar | Protocol>(record: Some): Some;
}

function common(fields: Fields, { repo, origin }: Destination) {
  const counted = origin === "imported";
  return {
    id: "",
    repo,
    origin,
    shape: fields.text("shape", 300) ?? "",
    failed_cmd: fields.text("failed_cmd") ?? "",
    // A repository cannot vouch for its own records so loudly that they never degrade.
    successes: counted ? fields.count("successes", 1) : 1,
    misses: counted ? fields.count("misses", 0) : 0,
    missed_in: [],
    ms: believed(fields.count("ms", 0)),
    session: fields.text("session", 100) ?? "",
    tree: "",
  };
}

function summaryIn(fields: Fields): FixSummary {
  return {
    fix_cmd: fields.text("fix_cmd") || null,
    fix_edits: fields.texts("fix_edits", 20).filter(Boolean),
    fix_steps: fields.texts("fix_steps", 3).filter(Boolean),
    fix_moved: fields.text("fix_moved", 200) || null,
  };
}

/** What any scar's line says, apart from its fix. */
function aboutError(fields: Fields, cause: Cause, to: Destination) {
  const evidence = fields.texts("evidence", 30);
  return {
    kind: "scar" as const,
    ...common(fields, to),
    fp: cause.fp,
    error_line: cause.line,
    class: CLASSES.find((name) => name === fields.text("class")) ?? cause.class,
    evidence: evidence.length > 0 ? evidence : [fields.required("error_line", 1000)],
    note: fields.text("note", NOTE_LIMIT) || null,
    earlier: fields.objects("earlier", 5).map((old) => {
      return {
        ...summaryIn(old),
        successes: old.count("successes", 1),
        misses: old.count("misses", 0),
        ms: old.count("ms", 0),
      };
    }),
  };
}

/** A line of format 1 has a flat conclusion. An exported one may also have the episodes of store format 2. */
function flatScarIn(fields: Fields, cause: Cause, to: Destination): Scar {
  const summary = summaryIn(fields);
  const patch = fields.text("patch", PATCH_LIMIT) ?? "";
  const stated = (["cut", "masked", "withheld"] as const).find((gap) => gap === fields.text("patch_gap"));
  const seen = patch.endsWith("…") ? "cut" : patch.includes(MASK) ? "masked" : null;
  const rewrite = fields.stored<WordLists>("rewrite", "wordLists");
  const flat: FlatScar = {
    ...aboutError(fields, cause, to),
    ...summary,
    change: changeIn(fields.object("change")),
    ...(rewrite ? { rewrite } : {}),
    patch,
    patch_gap: stated ?? (patch === "" && summary.fix_edits.length > 0 ? "withheld" : seen),
    portable: false,
    local_to: fields.text("local_to") ?? (cause.local ? (cause.file ?? summary.fix_edits[0] ?? null) : null),
  };
  const scar = scarOfFlat(to.understand?.(flat) ?? flat, fields.text("ended") === "gone" ? "gone" : "passed");
  const episodes = (to.origin === "imported" && fields.stored<OldEpisode[]>("episodes", "oldEpisode[]")) || [];
  if (episodes.length === 0) return isEmpty(flat) ? { ...scar, episodes: [] } : scar;
  const correction = fields.stored<OldScar["correction"]>("correction", "oldCorrection");
  const { track: _track, correction: _correction, ...rest } = scar;
  const local = cause.local || scar.local;
  return scarOfFormat2({
    ...rest,
    local,
    advice: [],
    episodes: episodes.slice(0, MOST_EPISODES),
    ...(correction ? { correction } : {}),
  });
}

/** A line of today's format has the fix as it is stored. An exported one has its episodes and their records too. */
function wholeScarIn(fields: Fields, cause: Cause, to: Destination): Scar {
  const about = {
    ...aboutError(fields, cause, to),
    local: cause.local || fields.flag("local", false),
    gave_way_to: fields.texts("gave_way_to", 5),
  };
  const episodes = (to.origin === "imported" && fields.stored<Episode[]>("episodes", "episode[]")) || [];
  const track = fields.stored<Track>("track", "trackRecord{}");
  const correction = fields.stored<Correction>("correction", "correction");
  if (episodes.length > 0 && track)
    return withAdvice({
      ...about,
      episodes: episodes.slice(0, MOST_EPISODES),
      track,
      ...(correction ? { correction } : {}),
    });
  const fix = fields.stored<Fix>("fix", "episode");
  return withTrackOfEpisodes({ ...about, episodes: fix ? [{ ...fix, given: { gap: null } }] : [] });
}

function scarIn(fields: Fields, to: Destination): Scar {
  // Another program's fingerprint, or a forged one, says nothing about the error.
  const cause = rereadCause(fields.texts("evidence", 30), fields.required("error_line", 1000), {
    patterns: to.patterns,
  });
  const read = (fields.count("v", 1) === SHARED_VERSION ? wholeScarIn : flatScarIn)(fields, cause, to);
  if (read.episodes.length === 0 && !read.note) throw new BadRecord("a scar needs a fix or a note");
  const foreign = <Some extends Fix>(fix: Some): Some => ({ ...fix, foreign: true });
  const { correction } = read;
  const scar = {
    ...read,
    episodes: read.episodes.map(foreign),
    ...(correction?.kept ? { correction: { ...correction, kept: foreign(correction.kept) } } : {}),
  };
  return withAdvice({ ...scar, episodes: bounded(scar) });
}

function protocolIn(fields: Fields, to: Destination): Protocol {
  return {
    kind: "protocol",
    ...common(fields, to),
    shape: fields.required("shape", 300),
    cmd: fields.required("cmd"),
    change: changeIn(fields.object("change")),
    fps: fields.texts("fps", 10),
    // One that names no errors at all was written by a person, for any.
    general: fields.flag("general", !fields.has("fps")),
    place: fields.text("place"),
    failed_place: fields.text("failed_place"),
    scope: fields.texts("scope", 200),
    proven: fields.flag("proven", true),
    retired: false,
  };
}

function withId<Some extends Listed>(record: Some): Some {
  return { ...record, id: idFor(record.repo, keyOf(record)) };
}

/** A string matches even if it never ends, so that no quote is searched from twice. */
const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*(?:[}\]]|$))/g;

function parseLine(line: string): unknown {
  const text = line.trim();
  if (text.startsWith("[")) throw new BadRecord("a JSON array, where JSON Lines has one object a line");
  try {
    return JSON.parse(/,\s*(?:[}\]]|$)/.test(text) ? text.replace(STRING_OR_LAST_COMMA, "$1") : text);
  } catch {
    throw new BadRecord("not valid JSON");
  }
}

/** One line of an export or of a shared file as a record of this repository, or why it is none. */
export function recordIn(line: string, to: Destination): Listed | BadRecord {
  try {
    if (line.length > LINE_LIMIT) throw new BadRecord("longer than 1 MB");
    const parsed = parseLine(line);
    const mask = recordMask(parsed);
    const fields = new Fields(parsed, (text) => mask(to.mask?.(text) ?? text));
    if (fields.count("v", 1) > SHARED_VERSION) throw new BadRecord("written by a newer version");
    const kind = fields.text("kind");
    if (kind !== "scar" && kind !== "protocol") throw new BadRecord('"kind" must be "scar" or "protocol"');
    if (kind === "scar") return withId(scarIn(fields, to));
    const protocol = protocolIn(fields, to);
    return withId(to.understand?.(protocol) ?? protocol);
  } catch (fault) {
    if (fault instanceof BadRecord) return fault;
    throw fault;
  }
}
