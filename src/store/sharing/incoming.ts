import type { Rewrite } from "../../command/rewrite.ts";
import { withAdvice } from "../../learning/advice.ts";
import type { Episode } from "../../learning/episode.ts";
import { isEmpty } from "../../learning/fix.ts";
import {
  type Correction,
  type FixSummary,
  idFor,
  keyOf,
  type Listed,
  NOTE_LIMIT,
  type Protocol,
  type Scar,
} from "../../learning/records.ts";
import { bounded, type FlatScar, scarOfFlat } from "../../learning/scar.ts";
import { CLASSES, type Patterns } from "../../reading/finding.ts";
import { rereadCause } from "../../reading/read.ts";
import { MASK, recordMask } from "../../secrets/mask.ts";
import { believed } from "../clock.ts";
import { FORMAT_VERSION } from "../layout.ts";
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

function withEnding(scar: Scar, ended: Episode["ended"]): Scar {
  return { ...scar, episodes: scar.episodes.map((episode, nth) => (nth === 0 ? { ...episode, ended } : episode)) };
}

function scarIn(fields: Fields, to: Destination): Scar {
  const line = fields.required("error_line", 1000);
  const evidence = fields.texts("evidence", 30);
  // Another program's fingerprint, or a forged one, says nothing about the error.
  const cause = rereadCause(evidence, line, { patterns: to.patterns });
  const summary = summaryIn(fields);
  const patch = fields.text("patch", PATCH_LIMIT) ?? "";
  const stated = (["cut", "masked", "withheld"] as const).find((gap) => gap === fields.text("patch_gap"));
  const seen = patch.endsWith("…") ? "cut" : patch.includes(MASK) ? "masked" : null;
  const rewrite = fields.stored<Rewrite>("rewrite", "rewrite");
  const flat: FlatScar = {
    kind: "scar",
    ...common(fields, to),
    fp: cause.fp,
    error_line: cause.line,
    class: CLASSES.find((name) => name === fields.text("class")) ?? cause.class,
    evidence: evidence.length > 0 ? evidence : [line],
    ...summary,
    change: changeIn(fields.object("change")),
    ...(rewrite ? { rewrite } : {}),
    patch,
    patch_gap: stated ?? (patch === "" && summary.fix_edits.length > 0 ? "withheld" : seen),
    portable: false,
    local_to: fields.text("local_to") ?? (cause.local ? (cause.file ?? summary.fix_edits[0] ?? null) : null),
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
  const episodes = (to.origin === "imported" && fields.stored<Episode[]>("episodes", "episode[]")) || [];
  if (isEmpty(flat) && !flat.note && episodes.length === 0) throw new BadRecord("a scar needs a fix or a note");
  const scar = scarOfFlat(to.understand?.(flat) ?? flat);
  if (episodes.length === 0) return fields.text("ended") === "gone" ? withEnding(scar, "gone") : scar;

  const foreign = (episode: Episode): Episode => ({ ...episode, foreign: true });
  const given = fields.stored<Correction>("correction", "correction");
  const facts = {
    ...scar,
    local: cause.local || scar.local,
    ...(given ? { correction: { ...given, kept: given.kept && foreign(given.kept) } } : {}),
  };
  return withAdvice({ ...facts, episodes: bounded(episodes.slice(0, MOST_EPISODES).map(foreign), facts) });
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
    if (fields.count("v", FORMAT_VERSION) > FORMAT_VERSION) throw new BadRecord("written by a newer version");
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
