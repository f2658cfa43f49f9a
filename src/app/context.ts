import type { Entry } from "../learning/journal.ts";
import type { Journal, Ledger, Memory, OpenFailures, Shared, Workspace } from "../learning/ports.ts";
import type { Machine } from "../learning/recall/guide/machine.ts";
import type { Habits } from "../learning/recall/guide/unneeded.ts";
import type { Hint } from "../learning/recall/hint.ts";
import type { Scar } from "../learning/records.ts";
import type { Run } from "../learning/run.ts";
import type { Patterns } from "../reading/finding.ts";
import type { Mask } from "../secrets/mask.ts";

/** Everything outside a run that observing it needs. */
export interface Context {
  memory: Memory;
  open: OpenFailures;
  journal: Journal;
  workspace: Workspace;
  ledger: Ledger;
  shared: Shared;
  habits: Habits;
  machine: Machine;
  /** The runs are from transcripts, and the files are as they are today. */
  isPast?: true;
  elsewhere(fps: string[]): Scar[];
  /** The services that were started in this worktree while a failure was open, and are still running. */
  services(): Entry[];
  patterns: Patterns;
  home: string;
  /** Masks the secrets of this text and these variables, and those that borg's environment and the `.env` files of the root and these folders hold. */
  mask(text?: string, variables?: Run["env"], folders?: string[]): Mask;
  print(text: string): string;
  /** Says why borg did or did not recall or learn. Reasons that take work to word come as a function. */
  explain(reason: string | (() => string[])): void;
}

/** Shows a hint. False if it was held back. */
export type Tell = (hint: Hint) => boolean;
