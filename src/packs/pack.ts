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

/** A plain install or build of the project at hand, which `fix --yes` may run unattended. */
export interface Routine {
  /** The ways to start it, separated by commas. */
  commands: string;
  /** The only words that may follow. A `*` ends a word's start. */
  words?: string;
  /** It only installs, so it may be run in any package of the repository. */
  installs?: true;
  /** It changes the whole machine, unless one of these variables is set or the program lies in the repository. */
  needs?: string;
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
  /** For programs whose names start so, the pattern of what stands right before a password in their arguments. */
  passwords?: Record<string, string>;
  routines?(): Routine[];
  /** Names and endings of files that are plainly source or a project's set-up, separated by spaces. */
  sources?: string;
}
