import type { Cause } from "../../reading/finding.ts";
import type { Mentions } from "../episodes/named-files.ts";
import type { ReadFile } from "../fix/patch.ts";
import type { Ran } from "../run.ts";

/** A failure to find a hint for. A log from elsewhere has no `ran`. */
export interface Situation extends Mentions {
  causes: Cause[];
  failedTests: string[];
  ran?: Ran;
  read: ReadFile;
  /** Whether there is anything at a path, absolute or from the root. */
  exists(path: string): boolean;
  /** The keys of the steps that have been run since an error appeared. */
  stepsSince(fp: string): string[];
}

export type Met = Pick<Cause, "fp" | "file" | "line" | "class">;
