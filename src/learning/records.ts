import type { Setting } from "../command/job.ts";
import type { FailureClass } from "../reading/finding.ts";
import { hash64 } from "../reading/hash.ts";

/** A variable that was part of a fix. A masked value is recognised by its keyed hash. */
export interface ChangedSetting extends Setting {
  print?: string;
}

/** How a shape was started, apart from its environment. `dir` is relative to the repository's root. */
export interface Invocation {
  launcher: string;
  flags: string[];
  dir: string;
}

/** How the invocation that worked differs from the one that failed. */
export interface Change {
  from: Invocation;
  to: Invocation;
  settings: ChangedSetting[];
  /** The command holds paths that start from `to.dir`. */
  paths?: true;
}

/** Why a patch cannot be applied as it is. */
export type PatchGap = "cut" | "masked" | "withheld";

/** What preceded a pass. */
export interface Fix {
  fix_cmd: string | null;
  fix_edits: string[];
  fix_steps: string[];
  /** The branch switch or pull that brought changes, as a phrase. */
  fix_moved: string | null;
  change: Change | null;
  patch: string;
  patch_gap: PatchGap | null;
  /** It uses none of its repository's files. */
  portable: boolean;
}

export const NO_FIX: Fix = {
  fix_cmd: null,
  fix_edits: [],
  fix_steps: [],
  fix_moved: null,
  change: null,
  patch: "",
  patch_gap: null,
  portable: false,
};

export interface Standing {
  successes: number;
  misses: number;
  /** The latest sessions in which it missed. */
  missed_in: string[];
}

/** When and where something happened. `tree` identifies a worktree. */
export interface Occasion {
  ms: number;
  session: string;
  tree: string;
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

export type EarlierFix = Pick<
  Scar,
  "fix_cmd" | "fix_edits" | "fix_steps" | "fix_moved" | "successes" | "misses" | "ms"
>;

export interface Scar extends Remembered, KnownError, Fix {
  kind: "scar";
  /** The file that the error was in, if an edit only helps there. */
  local_to: string | null;
  note: string | null;
  earlier: EarlierFix[];
}

export interface Protocol extends Remembered {
  kind: "protocol";
  cmd: string;
  change: Change | null;
  /** The errors that it cured; it misses only when one of them comes back. */
  fps: string[];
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

export function isListed(record: MemoryRecord): record is Listed {
  return record.kind === "scar" || (record.kind === "protocol" && !record.retired);
}

/** A repository's ID is its folder's name when borg first saw it, and a hash. */
export function repoName(repo: string): string {
  return repo.replace(/-[0-9a-f]{8}$/, "");
}
