import type { Role } from "../command/job.ts";
import type { FailureClass, Kind } from "../reading/finding.ts";
import type { Attempt, Span } from "./attempt.ts";
import { cdPrefix } from "./change.ts";
import type { Fix, Occasion } from "./records.ts";

const MAX_STEPS = 3;

export type Outcome = "pass" | "fail" | "unknown";

/** What a pass did to one error of an open failure. */
export interface Closure extends Pick<Fix, "fix_cmd" | "fix_edits" | "fix_steps"> {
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

/** The runs that could have changed something between a failure and a later run of its shape. */
export function between(entries: Entry[], failed: Attempt, later: Attempt, alongside: string[]): Entry[] {
  return entries.filter(
    ({ step, ms, start, session, shape }) =>
      step &&
      ms > failed.ms &&
      // What started during the later run was its own doing.
      start <= later.start &&
      (session === failed.session || session === later.session) &&
      shape !== failed.job.shape &&
      !alongside.includes(shape),
  );
}

/** The last few that passed, each once. */
export function stepsAmong(entries: Entry[]): Entry[] {
  const passed = entries.filter(({ outcome }) => outcome === "pass");
  const isLast = (entry: Entry): boolean =>
    entry === passed.findLast(({ cmd, dir }) => cmd === entry.cmd && dir === entry.dir);
  return passed.filter(isLast).slice(-MAX_STEPS);
}

/** A step as it can be pasted in `dir`. */
export function stepText({ cmd, dir }: Entry, from: string): string {
  return cdPrefix(from, dir) + cmd;
}
