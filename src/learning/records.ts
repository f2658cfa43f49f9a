import type { FailureClass } from "../reading/finding.ts";
import { hash64 } from "../support/hash.ts";
import type { Track } from "./advice/track-record.ts";
import type { Occasion } from "./episodes/attempt.ts";
import type { Change } from "./fix/change.ts";
import type { Episode, Fix, FixSummary } from "./fix/fix.ts";
import type { Step } from "./fix/part.ts";

export interface Standing {
  successes: number;
  misses: number;
  /** The latest sessions in which it missed. */
  missed_in: string[];
}

/** The occasion is that of the latest success. */
export interface Remembered extends Standing, Occasion {
  id: string;
  repo: string;
  shape: string;
  failed_cmd: string;
  /** Anything but `own` is a stranger's text. */
  origin: "own" | "imported" | "shared";
}

/** What is kept of an error, to know it again. */
export interface KnownError {
  fp: string;
  error_line: string;
  class: FailureClass;
  evidence: string[];
}

export type EarlierFix = FixSummary & Pick<Remembered, "successes" | "misses" | "ms">;

/** Some parts of one episode, by their positions. */
export interface Choice {
  episode: number;
  parts: number[];
  /** The error points to them, or they have worked twice. Otherwise they are only all that changed. */
  earned: boolean;
}

/** What a person has said about a scar's parts. */
export interface Correction {
  /** An episode with only the parts that were asked for. It stands in for the evidence. */
  kept: Fix | null;
  /** The keys of parts that are never advice. */
  dropped: string[];
  steps: Step[];
}

export interface Scar extends Remembered, KnownError {
  kind: "scar";
  /** The same words in another file are another problem. */
  local: boolean;
  note: string | null;
  /** The user wrote the note, though the scar came from elsewhere. */
  own_note?: true;
  /** Of a shared scar, the notes that `note` joins. They are never stored. */
  notes?: string[];
  /** The hashes of the notes and fixes that the user has shared, which sharing again takes back. */
  published?: string[];
  /** The newest first. */
  episodes: Episode[];
  track: Track;
  correction?: Correction;
  /** The latest sessions that met the error, by hash, and those in which its command passed without the advice. */
  met_in?: string[];
  unneeded_in?: string[];
  /** Its error came back for whoever shared it. */
  recurs?: true;
  /** What it says about the machine was true of this one when it was learned. */
  confirmed?: true;
  /** What its commands seem to need, and worked without. */
  unseen?: string[];
  /** The errors that showed next once it had gone. */
  gave_way_to?: string[];
  /** Advice that was displaced. */
  earlier: EarlierFix[];
  /** Derived from the episodes: the advice, then its alternatives. */
  advice: Choice[];
  /** Derived too: equal for errors that differ only in their subject, and empty for one that has none. */
  family: string;
  /** The version of the rules that derived them. */
  rules: number;
}

export interface Protocol extends Remembered {
  kind: "protocol";
  cmd: string;
  change: Change | null;
  /** The errors that it cured; it misses only when one of them comes back. */
  fps: string[];
  /** It has cured two different errors. */
  general?: boolean;
  /** The package in which it worked, and the one in which the shape failed; null where there was no manifest. */
  place: string | null;
  failed_place: string | null;
  /** What the failing run was narrowed to or worked on. */
  scope: string[];
  /** It has worked without edits or steps. */
  proven: boolean;
  retired: boolean;
}

/** A command that cured another error of this class. */
export interface ClassLead extends Remembered {
  kind: "lead";
  class: FailureClass;
  /** The error that taught it; forgetting that error forgets the lead. */
  fp: string;
  cmd: string;
  change: Change;
}

/** An error that went away on a plain rerun, `successes` times. */
export interface Flake extends Remembered, KnownError {
  kind: "flake";
  /** A passing run has printed it too. */
  harmless?: true;
}

export type MemoryRecord = Scar | Protocol | ClassLead | Flake;

/** The records that users list, export and share. */
export type Listed = Scar | Protocol;

export const NOTE_LIMIT = 1000;

export const keys = {
  scar: (fp: string): string => `scar:${fp}`,
  flake: (fp: string): string => `flake:${fp}`,
  lead: (shape: string, failureClass: FailureClass): string => `lead:${shape}::${failureClass}`,
  /** Without a place, the start of the keys of all the shape's protocols. */
  protocol: (shape: string, place: string | null = null): string => `protocol:${shape}@${place ?? ""}`,
};

/** A repository has one record for each key. */
export function keyOf(record: MemoryRecord): string {
  if (record.kind === "protocol") return keys.protocol(record.shape, record.place);
  if (record.kind === "lead") return keys.lead(record.shape, record.class);
  return keys[record.kind](record.fp);
}

/** Writers that learn the same thing at once agree on its ID. */
export function idFor(repo: string, key: string): string {
  return hash64(`${repo} ${key}`).slice(0, 10);
}

/** Whether more than one session has met a scar's error. */
export function cameBack({ recurs, met_in = [] }: Pick<Scar, "recurs" | "met_in">): boolean {
  return !!recurs || met_in.length > 1;
}

export function isListed(record: MemoryRecord): record is Listed {
  return record.kind === "scar" || (record.kind === "protocol" && !record.retired);
}

/** A repository's ID is its folder's name when borg first saw it, and a hash. */
export function repoName(repo: string): string {
  return repo.replace(/-[0-9a-f]{8}$/, "");
}
