import type { Job } from "../command/job.ts";
import type { Attempt } from "../learning/attempt.ts";
import type { Environment } from "../learning/environment.ts";
import type { Entry, Outcome } from "../learning/journal.ts";
import type { Journal, Ledger, Memory, OpenFailures, Shared, Workspace } from "../learning/ports.ts";
import type { Hint } from "../learning/recall.ts";
import type { Scar } from "../learning/records.ts";
import type { Patterns } from "../reading/finding.ts";
import type { Mask } from "../secrets/mask.ts";

/** One observed command line, from the wrapper, a hook or a history. Nothing in it is masked yet. */
export interface Run {
  jobs: Job[];
  cwd: string;
  /** Null when the command's own environment was not seen. */
  env: Record<string, string | undefined> | null;
  session: string;
  via: Entry["via"];
  start: number;
  end: number;
  /** Null when the status is not known. */
  exit: number | null;
  interrupted: boolean;
  output(): string;
  /** See `EditsQuery`. */
  changedBefore?: Record<string, number>;
}

/** Everything outside a run that observing it needs. */
export interface Context {
  memory: Memory;
  open: OpenFailures;
  journal: Journal;
  workspace: Workspace;
  ledger: Ledger;
  shared: Shared;
  elsewhere(fps: string[]): Scar[];
  patterns: Patterns;
  home: string;
  /** Masks the secrets of this text and these variables, and those that borg's environment and the worktree hold. */
  mask(text?: string, variables?: Run["env"]): Mask;
  print(text: string): string;
  /** Says why borg did or did not recall or learn. */
  explain(reason: string): void;
}

/** Shows a hint. False if it was held back. */
export type Tell = (hint: Hint) => boolean;

/** One job of a run, placed in its worktree. */
export interface Observed {
  run: Run;
  attempt: Attempt;
  env: Environment;
  outcome: Outcome;
  /** The shapes of the run's other jobs that its status also speaks for. */
  alongside: string[];
}
