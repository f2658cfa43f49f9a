import type { Role } from "../command/job.ts";
import type { FailureClass, Kind } from "../reading/finding.ts";
import type { Occasion, Span } from "./episodes/attempt.ts";
import type { FixSummary } from "./fix/fix.ts";

export type Outcome = "pass" | "fail" | "unknown";

/** The end of one error's episode, and what mattered in it. */
export interface Closure extends Pick<FixSummary, "fix_cmd" | "fix_edits" | "fix_steps"> {
  fp: string;
  /** When the error first appeared. */
  opened: number;
  flaky: boolean;
}

/** A pass that nothing depended on is only counted. */
export interface Tally {
  ms: number;
  tree: string;
  outcome: "pass";
}

/** One job of one run, masked. `ms` is when it ended. */
export interface Entry extends Occasion, Span {
  /** Who reported it. A `log` is no run, only text given to `borg recall`. */
  via: "run" | "shell" | "agent" | "log";
  outcome: Outcome;
  repo: string;
  shape: string;
  role: Role;
  cmd: string;
  dir: string;
  /** Set if it could be a step of a fix: `portable` if it uses none of the repository's files. */
  step?: "own" | "portable";
  /** What a step asks for, however it is spelled, and the files that it was given if it is a formatter. */
  request?: string;
  selection?: string[];
  /** The repository's own file that a step runs, from `dir`. */
  script?: string;
  /** It was interrupted or is still running, so it may have changed anything and is nothing to suggest. */
  unfinished?: true;
  /** A person typed it at a terminal. */
  typed?: true;
  /** It is running now. The journal holds no such entry. */
  service?: true;
  /** The package that a failure is open in. */
  place?: string | null;
  exit?: number;
  kind?: Kind;
  class?: FailureClass;
  /** The files that the causes are in. */
  files?: string[];
  /** The fingerprints of all causes; the fields below describe the first. */
  fps?: string[];
  error_line?: string;
  evidence?: string[];
  /** The ID of the record that was recalled. */
  hint?: string;
  /** Set if nobody saw the hint: borg was quiet, or had told it already. */
  untold?: true;
  /** The IDs of the records whose fix this run had in place, whether or not it helped. */
  followed?: string[];
  closed?: Closure[];
}

export function isEntry(line: Entry | Tally): line is Entry {
  return "shape" in line;
}
