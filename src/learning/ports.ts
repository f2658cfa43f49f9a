import type { Job } from "../command/job.ts";
import type { Cause } from "../reading/finding.ts";
import type { Mask } from "../secrets/mask.ts";
import type { JobLocation, Span } from "./episodes/attempt.ts";
import type { Mentions } from "./episodes/named-files.ts";
import type { OpenFailure } from "./episodes/open-failure.ts";
import type { Edit } from "./fix/part.ts";
import type { ReadFile } from "./fix/patch.ts";
import type { Entry } from "./journal.ts";
import type { HintEvent } from "./ledger.ts";
import type { MemoryRecord, Protocol, Scar } from "./records.ts";

/** One repository's records. */
export interface Memory {
  get<Some extends MemoryRecord>(key: string): Some | undefined;
  startingWith<Some extends MemoryRecord>(key: string): Some[];
  /** The latest few scars whose errors differ only in their subject. */
  family(family: string): Scar[];
  /** Replaces a record, with no other writer in between. Returning the old one, or none, changes nothing. */
  update<Some extends MemoryRecord>(key: string, change: (old: Some | undefined) => Some | undefined): Some | undefined;
}

/** The records that a repository carries for everyone who clones it. */
export interface Shared {
  /** Answered without parsing. */
  mayHaveNote(cause: Cause): boolean;
  scar(cause: Pick<Cause, "fp" | "normal">): Scar | undefined;
  family(family: string): Scar[];
  protocols(shape: string): Protocol[];
}

/** One worktree's open failures. */
export interface OpenFailures {
  any(): boolean;
  get(shape: string, place: string | null): OpenFailure | undefined;
  put(failure: OpenFailure): void;
  close(shape: string, place: string | null): void;
}

export interface Journal {
  append(entry: Entry): void;
  /** One worktree's entries from a time on, the oldest first. */
  since(tree: string, ms: number): Entry[];
}

export interface Ledger {
  add(session: string, deed: HintEvent, id: string): void;
}

export interface EditsQuery {
  mentions: Mentions;
  /** When the error last showed. Later edits are listed first. */
  since: number;
  /** The run that is asked about, and the earlier runs of its shape. */
  current: Span;
  earlier: Span[];
  /** When some files had last changed as the current run started, in case it wrote them again. */
  changedBefore: Record<string, number>;
  mask: Mask;
}

export interface Edits {
  /** The likeliest first, each with when it last changed. That is not known of a deleted file. */
  files: (Omit<Edit, "kind"> & { changed: number | null })[];
  /** How many more there are that changed after the query's `since`. */
  unlisted: number;
  /** The branch switch or pull that brought other changes. */
  moved: string | null;
}

/** A worktree's files. Paths are relative to `root`. A snapshot is any JSON value; null means that edits are unknown. */
export interface Workspace {
  repo: string;
  tree: string;
  root: string;
  /** Undefined if the job ran outside this worktree. */
  locate(job: Job, cwd: string): JobLocation | undefined;
  snapshot(mentions: Mentions, mask: Mask): unknown;
  editsSince(snapshot: unknown, query: EditsQuery): Edits | null;
  read: ReadFile;
  /** Whether there is a file or a folder at a path, which may also be absolute. */
  exists(path: string): boolean;
}
