import type { Sign } from "./sign.ts";

/** A line that states a cause, or leads to one. */
export interface Rule extends Sign {
  /** The first later line that matches holds the rest of the cause. The rule needs one, unless `optional`. */
  next?: RegExp;
  optional?: true;
  /** How many lines on `next` may be; 6 by default. */
  within?: number;
  /** `next` is indented no deeper than `line`. */
  outdented?: true;
  /** `next` goes on to the end of its paragraph. */
  wrapped?: true;
  /** The cause's words, from what the two patterns matched. By default both lines, joined. */
  say?: (line: RegExpExecArray, next: RegExpExecArray | undefined) => string;
  /** 90 by default. The general scorer gives 70 to `error: …` and 45 to `cannot …`. */
  weight?: number;
  /** What the line is, where its words do not tell. */
  is?: "assertion" | "error" | "compile" | "lint";
  /** Its words are the whole cause, even if they end in a colon. */
  whole?: true;
  /** Applies to lines tagged as warnings, and to no others. */
  warns?: true;
  /** Ends the program, so that outside tests the last such line counts and not the first. */
  fatal?: true;
}

/** The line that opens the report of a failed test. Its first group, if any, is the test's name. */
export interface FailedTest extends Sign {
  /** The report's first line is the failure's message, and of this kind unless its words say otherwise. */
  message?: "error" | "assertion";
  /** The runner tags the lines of the message, so the report's other lines are source and frames. */
  tagged?: boolean;
  /** Its names count only when no other pattern gives any. */
  vague?: boolean;
}

/** A stretch of output that is no part of the failure, such as what a test printed. */
export interface Aside extends Sign {
  /** The line after its end. By default, the first that is indented no deeper than the opening one. */
  until?: RegExp;
}

/** A message that leaves its subject to a later line, whichever rule or runner reports it. */
export interface Sequel extends Sign {
  next: RegExp;
  /** The line indented below `next` belongs to it. */
  withDetail?: true;
}

/** What borg knows about one tool's output. The general scorer reads whatever is not listed. */
export interface Format {
  name: string;
  /** The format applies only to output that holds this. */
  only?: string;
  causes?: Rule[];
  sequels?: Sequel[];
  failedTests?: FailedTest[];
  asides?: Aside[];
}

/** For `say`: the cause is the later line alone. */
export const nextLine: NonNullable<Rule["say"]> = (_, next) => next?.input ?? "";

/** For `say`: the cause is the first group of the rule's line. */
export const firstGroup: NonNullable<Rule["say"]> = (line) => line[1] ?? "";

/** For `say`: the cause is the rule's line alone, and the later one only confirms it. */
export const ownLine: NonNullable<Rule["say"]> = (line) => line.input;
