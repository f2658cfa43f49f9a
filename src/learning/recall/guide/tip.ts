import { type Advice, adviceOf } from "../../advice/advice.ts";
import { kindOf } from "../../fix/kinds.ts";
import type { Scar } from "../../records.ts";
import type { Watch } from "./unneeded.ts";

export type Section = "setup" | "habits" | "machine";

/** Something about a machine that can be checked without running anything. It has no word of any repository. */
export type Fact =
  /** `instead` is empty where the command works without it, as it does without `timeout 60`. */
  | { kind: "missing"; program: string; instead: string }
  /** zsh stops at a pattern that matches nothing, though it was meant for the program. */
  | { kind: "zsh" };

/** What to say of a command besides the command. Without one, the error says when it is needed. */
export type Contrast =
  /** The old words fail `always` if the error named them. */
  | { kind: "instead" | "inside"; from: string; to: string; always: boolean }
  | { kind: "root" | "astray" }
  | { kind: "fact"; fact: Fact };

/** What one fix teaches for any day. Commands start at the repository's root. */
export interface Lesson {
  section: Section;
  /** To be run in this order. */
  commands: string[];
  /** Those of them that keep running. */
  services?: string[];
  contrast?: Contrast;
  /** It rewrites what a linter found, and one such command is enough for each linter. */
  mends?: string;
  /** It was a typo, a wrong path or a temporary one: nothing to say until a second session has met the error. */
  slip?: true;
  /** Until then it only fills a brief's spare room. */
  mayPass?: true;
  /** The same, but in the guide of a repository that knows little else. */
  weak?: true;
  /** It is for a session that is under way, and no rule for a newcomer: it forces, or is about git's state. */
  briefOnly?: true;
}

/** Something to know before the error. It is plain data, and all that the guide and the brief need of a record. */
export interface Tip extends Lesson {
  /** The record's. */
  key: string;
  id: string;
  error_line: string;
  note: string | null;
  /** The commands are a stranger's, and have not worked here. */
  untried: boolean;
  /** The note may be a stranger's. */
  shared: boolean;
  /** The sessions that met the error, by hash. */
  sessions: string[];
  recurs: boolean;
  /** When it first and last worked. */
  since: number;
  ms: number;
  /** The keys of the errors that showed next. */
  next: string[];
  /** The files and tasks that the fix brought, and those of the command that failed. */
  needs: string[];
  about: string[];
  /** It holds only while its fact is true of this machine. */
  checked?: true;
  watch?: Watch;
  /** A protocol's errors. */
  cures?: string[];
}

/** A scar's best advice that has no edit, branch switch or other thing that a command cannot say. */
export function lastingAdvice(scar: Scar): Advice | undefined {
  return adviceOf(scar).find(({ parts }) => parts.every((part) => kindOf(part).weight === 1 && part.kind !== "path"));
}
