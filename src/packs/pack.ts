/** A pattern behind a cheap test. Compiling a regular expression costs more than reading a short output with it. */
export interface Sign {
  /** Text that every matching line holds. */
  has: string;
  /** Applied to the cleaned line, without its indentation. */
  line: RegExp;
}

/** What usually cures a kind of error. It is evidence for a change that was seen, and is never offered by itself. */
export interface Remedy {
  error: RegExp;
  /** Matches a step's command, a flag, a launcher, or a variable as `NAME=value`. */
  fix: RegExp;
}

/** What borg knows about one ecosystem. */
export interface Pack {
  /** Lines that only report that something else failed: a phrase, or a sign where a cause may hold the phrase too. */
  trailers?: (string | Sign)[];
  /** Trailers that are printed only when a task has failed. The first group, if any, is the task's name. */
  failedTasks?: Sign[];
  /** A function, because even an unused pattern costs a hint some microseconds, and only learning needs these. */
  remedies?(): Remedy[];
  /** Names of the files that its package manager writes. */
  lockfiles?: string[];
}
