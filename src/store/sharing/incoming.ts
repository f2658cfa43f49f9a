import { adviceOf, withAdvice } from "../../learning/advice/advice.ts";
import { bounded, withTrackOfEpisodes } from "../../learning/advice/scar.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import { idFor, keyOf, type Listed, type Protocol, type Scar } from "../../learning/records.ts";
import { type Cause, CLASSES, type Patterns } from "../../reading/finding.ts";
import { rereadCause } from "../../reading/read.ts";
import { MASK } from "../../secrets/mask.ts";
import { believed } from "../clock.ts";
import { type FlatScar, isEmpty, scarOfFlat } from "../formats/format-1.ts";
import { scarOfFormat2 } from "../formats/format-2.ts";
import { anchored, wayOut, wayOutOfProtocol } from "./confined.ts";
import { BadLine } from "./line.ts";
import type { FlatLine, ProtocolLine, RecordLine, ScarLine } from "./line-schema.ts";

/** Where a stranger's records are to live. */
export interface Destination {
  repo: string;
  patterns: Patterns;
  origin: "imported" | "shared";
  /** Fills in what another program leaves out. */
  understand?<Some extends FlatScar | Protocol>(record: Some): Some;
}

export function notesIn(line: ScarLine | FlatLine): string[] {
  return [line.note ?? "", ...(line.v === 2 ? line.notes : [])].filter((note) => note.trim() !== "");
}

function common({ shape, failed_cmd, ms, session, successes, misses }: RecordLine, { repo, origin }: Destination) {
  // A repository cannot vouch for its own records so loudly that they never degrade.
  const counts = origin === "imported" ? { successes, misses } : { successes: 1, misses: 0 };
  return { id: "", repo, origin, shape, failed_cmd, ...counts, missed_in: [], ms: believed(ms), session, tree: "" };
}

/** What any scar's line says, apart from its fix. */
function aboutError(line: ScarLine | FlatLine, cause: Cause, to: Destination) {
  return {
    kind: line.kind,
    ...common(line, to),
    fp: cause.fp,
    error_line: cause.line,
    class: CLASSES.find((name) => name === line.class) ?? cause.class,
    evidence: line.evidence.length > 0 ? line.evidence : [line.error_line],
    note: notesIn(line).join("; ") || null,
    earlier: to.origin === "imported" ? line.earlier : [],
  };
}

/** A patch that the schema has cut ends in an ellipsis. */
function gapIn(patch: string): "cut" | "masked" | null {
  return patch.endsWith("…") ? "cut" : patch.includes(MASK) ? "masked" : null;
}

function flatScarOf(line: FlatLine, cause: Cause, to: Destination): Scar {
  const { change, rewrite, patch, episodes, correction } = line;
  const [fix_edits, fix_steps] = [line.fix_edits.filter(Boolean), line.fix_steps.filter(Boolean)];
  const flat: FlatScar = {
    ...aboutError(line, cause, to),
    fix_cmd: line.fix_cmd || null,
    fix_edits,
    fix_steps,
    fix_moved: line.fix_moved || null,
    change,
    ...(rewrite ? { rewrite } : {}),
    patch,
    patch_gap: line.patch_gap ?? (patch === "" && fix_edits.length > 0 ? "withheld" : gapIn(patch)),
    portable: false,
    local_to: line.local_to ?? (cause.local ? (cause.file ?? fix_edits[0] ?? null) : null),
  };
  const scar = scarOfFlat(to.understand?.(flat) ?? flat, line.ended === "gone" ? "gone" : "passed");
  if (to.origin === "shared" || episodes.length === 0) return isEmpty(flat) ? { ...scar, episodes: [] } : scar;
  const { track: _track, correction: _correction, ...rest } = scar;
  const local = cause.local || scar.local;
  return scarOfFormat2({ ...rest, local, advice: [], episodes, ...(correction ? { correction } : {}) });
}

function wholeScarOf(line: ScarLine, cause: Cause, to: Destination): Scar {
  const { gave_way_to, recurs, unseen, episodes, track, correction, own_note, published, unneeded_in } = line;
  const about = {
    ...aboutError(line, cause, to),
    local: cause.local || line.local,
    gave_way_to,
    ...(recurs && { recurs }),
    ...(unseen && { unseen }),
  };
  if (to.origin === "shared" || !track) {
    const fixes = line.fixes.map((fix) => ({ given: { gap: null }, ...fix }));
    return withTrackOfEpisodes({ ...about, episodes: fixes });
  }
  const own = { ...(own_note && { own_note }), ...(published && { published }), ...(unneeded_in && { unneeded_in }) };
  return withAdvice({ ...about, ...own, episodes, track, ...(correction && { correction }) });
}

function foreign<Some extends Fix>(fix: Some): Some {
  const parts = fix.parts.map((part) =>
    part.kind === "edit" && part.patch.endsWith("…") ? { ...part, gap: part.gap ?? "cut" } : part,
  );
  return { ...fix, ms: believed(fix.ms), parts, foreign: true };
}

function scarOf(line: ScarLine | FlatLine, to: Destination): Scar | BadLine {
  // Another program's fingerprint, or a forged one, says nothing about the error.
  const cause = rereadCause(line.evidence, line.error_line, { patterns: to.patterns });
  const read = line.v === 2 ? wholeScarOf(line, cause, to) : flatScarOf(line, cause, to);
  if (read.episodes.length === 0 && !read.note) return new BadLine("a scar needs a fix or a note");
  const { correction } = read;
  const scar = {
    ...read,
    episodes: read.episodes.map(foreign),
    ...(correction?.kept ? { correction: { ...correction, kept: foreign(correction.kept) } } : {}),
  };
  // A shared line is not stored, and must be written back whole.
  return withAdvice(to.origin === "shared" ? scar : { ...scar, episodes: bounded(scar) });
}

function protocolOf(line: ProtocolLine, to: Destination): Protocol {
  const { kind, cmd, change, fps, place, failed_place, scope, proven } = line;
  // One that names no errors at all was written by a person, for any.
  const errors = { fps: fps ?? [], general: line.general ?? !fps };
  const protocol = {
    kind,
    ...common(line, to),
    cmd,
    change,
    ...errors,
    place,
    failed_place,
    scope,
    proven,
    retired: false,
  };
  return to.understand?.(protocol) ?? protocol;
}

/** A line of an export or of a shared file as a record of a repository here, or why it is none. */
export function recordOf(line: RecordLine, to: Destination): Listed | BadLine {
  const record = line.kind === "scar" ? scarOf(line, to) : protocolOf(line, to);
  return record instanceof BadLine ? record : { ...record, id: idFor(record.repo, keyOf(record)) };
}

/** An imported record without the fixes that would run outside its repository, which may be at `root`. */
export function confined(record: Listed, root: string | undefined): Listed | BadLine {
  const clone = { root, operandsToo: false };
  const leaving = new BadLine("its fix leads out of the repository");
  if (record.kind === "protocol") return wayOutOfProtocol(record, clone) ? leaving : record;
  const { correction } = record;
  // A step that a person added runs wherever the failure is, and stays as they typed it.
  const episodes = record.episodes.map((episode) => anchored(episode, root)).filter((fix) => !wayOut(fix, clone));
  const scar = withAdvice({ ...record, episodes });
  const [advice] = correction ? adviceOf(scar) : [];
  return (episodes.length === 0 && !scar.note) || (advice && wayOut(advice, clone)) ? leaving : scar;
}
