/** A pattern behind a cheap test. Compiling a regular expression costs more than reading a short output with it. */
export interface Sign {
  /** Text that every matching line holds. */
  has: string;
  /** Applied to the cleaned line, without its indentation. */
  line: RegExp;
}

/** A line that states a cause, or leads to one. */
export interface Rule extends Sign {
  /** The first later line that matches holds the rest of the cause. The rule needs one, unless `optional`. */
  next?: RegExp;
  optional?: true;
  /** How many lines on `next` may be; 6 by default. */
  within?: number;
  /** `next` is indented no deeper than `line`. */
  outdented?: true;
  /** `next` goes on to the line that ends a sentence. */
  wrapped?: true;
  /** The cause's words, from what the two patterns matched. By default both lines, joined. */
  say?: (line: RegExpExecArray, next: RegExpExecArray | undefined) => string;
  /** 90 by default. The general scorer gives 70 to `error: …` and 45 to `cannot …`. */
  weight?: number;
  /** What the line is, where its words do not tell. */
  is?: "assertion" | "error" | "compile" | "lint";
  /** Its class, where its words give none. */
  class?: "bad_arguments" | "missing_target" | "not_found";
  /** Its words are the whole cause, even if they end in a colon. */
  whole?: true;
  /** It is a cause though it has only the words of a summary. */
  keep?: true;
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
export interface IgnoredStretch extends Sign {
  /** The line after its end. By default, the first that is indented no deeper than the opening one. */
  until?: RegExp;
}

/** A message that leaves its subject to a later line, whichever rule or runner reports it. */
export interface Continuation extends Sign {
  next: RegExp;
  /** How many lines on `next` may be; 6 by default. */
  within?: number;
  /** The line indented below `next` belongs to it. */
  withDetail?: true;
}

/** What borg knows about one tool's output. The general scorer reads whatever is not listed. */
export interface Format {
  name: string;
  /** The format applies only to output that holds this. */
  only?: string;
  /** Its stack frames stand above the message, which is a program's own text whatever its words. */
  traceback?: true;
  /** Its causes are what a runner says a test failed with. */
  tagged?: true;
  causes?: Rule[];
  continuations?: Continuation[];
  failedTests?: FailedTest[];
  ignored?: IgnoredStretch[];
}

/** A change to a line, behind a cheap test. */
export interface Rewrite {
  has: string;
  from: RegExp;
  /** Nothing by default. */
  to?: string;
}

/** A runner's closing line. Of the entries that match a line, the first counts. */
export interface Summary extends Sign {
  /** `counts`: the line's own numbers tell. `built`: a pass that says nothing of tests. `none`: no test ran. */
  says: "pass" | "fail" | "none" | "built" | "counts";
  /** The line above holds the number of tests, as the first group of this. The line's own is how many were skipped. */
  total?: RegExp;
  /** It counts only as the output's last line, since the tool may go on to run something. */
  last?: true;
}

export interface Prefix {
  has: string;
  prefix: RegExp;
  /** It applies only to output that holds this. */
  only?: string;
}

/** Output that is made of steps, of which those that passed cannot hold the cause. */
export interface Sections {
  has: string;
  /** Which of these lines belong to what failed. Undefined if they do not show that. */
  failed(lines: string[]): ((index: number) => boolean) | undefined;
}

/** `failure` marks the lines of a failed test's message. */
export type Tag = "error" | "minor" | "info" | "failure" | "";

/** What usually cures a kind of error. It is evidence for a change that was seen, and is never offered by itself. */
export interface Remedy {
  error: RegExp;
  /** Matches a step's command, a flag, a launcher, or a variable as `NAME=value`. */
  fix: RegExp;
}

/** What borg knows about one ecosystem's output. */
export interface Output {
  formats?: Format[];
  summaries?: Summary[];
  /** What a log collector or task runner puts before each line of another tool's output. */
  prefixes?: Prefix[];
  sections?: Sections[];
  /** What a tool puts before every line of a report, whatever the line says; with `only`, in output that holds that. */
  tags?: { starts: string; prefix: RegExp; tag: Tag; only?: string }[];
  /** Lines that only report that something else failed: a phrase, or a sign where a cause may hold the phrase too. */
  trailers?: (string | Sign)[];
  /** Trailers that are printed only when a task has failed. The first group, if any, is the task's name. */
  failedTasks?: Sign[];
  /** Programs that put their name before nothing but a complaint, if it has a word of trouble. */
  complainers?: string[];
  /** Starts of the last line of a filter that has put its own summary in place of the output. */
  abridged?: string[];
  /** Lines that name what failed, and yield to any reason near them. */
  headlines?: Sign[];
  /** Lines that are a failed assertion wherever they stand. */
  assertions?: Sign[];
  /** Starts of the lines that say that the next exception only wraps the one before. */
  chainLinks?: string[];
  /** Other ways to say one thing, rewritten in the whole line before it is fingerprinted. */
  dialects?: Rewrite[];
  /** What a tool puts before its message. */
  leads?: Rewrite[];
  /** Parts of a message that depend on who asked, on a flag, or on what else is installed. */
  incidentals?: Rewrite[];
  /** Phrases, in lower case, that say that a dependency is missing. */
  lacksDependency?: string[];
  /** Pieces of the paths, and starts of the stack frames, that are not the project's own. */
  libraryFolders?: string[];
  libraryFrames?: string[];
  /** A function, because even an unused pattern costs a hint some microseconds, and only learning needs these. */
  remedies?(): Remedy[];
}

/** For `say`: the cause is the later line alone. */
export const nextLine: NonNullable<Rule["say"]> = (_, next) => next?.input ?? "";

/** For `say`: the cause is the first group of the rule's line. */
export const firstGroup: NonNullable<Rule["say"]> = (line) => line[1] ?? "";

/** For `say`: the cause is the rule's line alone, and the later one only confirms it. */
export const ownLine: NonNullable<Rule["say"]> = (line) => line.input;
