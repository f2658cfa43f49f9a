/** What a failure's output says. */
export type Kind = "error" | "assertion" | "silent";

/** In order of precedence: the earlier class wins. */
export const CLASSES = [
  "denied",
  "missing_target",
  "bad_arguments",
  "timeout",
  "network",
  "unauthorized",
  "not_found",
  "compile_error",
  "test_failure",
  "failed",
  "nonzero",
] as const;

export type FailureClass = (typeof CLASSES)[number];

/** One distinct error in a run's output. */
export interface Cause {
  /** 16 hex digits: a hash of what matters in `normal`. */
  fp: string;
  /** The output's own words, on one line. */
  line: string;
  /** `line` without what varies between runs. */
  normal: string;
  /** The name of the rule that chose the line. */
  rule: string;
  kind: "error" | "assertion";
  class: FailureClass;
  /** A few lines of the output that, read alone, give this cause again. */
  evidence: string[];
  /** The source file that the error is in, as the output spells it. */
  file: string | null;
  /** A compile, syntax or lint error, or one with no subject: the same words in another file are another problem. */
  local: boolean;
  /** A syntax or compile error, which stops the program before an older error can show. */
  hides: boolean;
  /** Cannot come and go by itself: a missing module, a compile error. */
  steady: boolean;
  /** Its form marks it as an error, so that it shows a failure even where the status is hidden. */
  marked: boolean;
}

export interface Finding {
  kind: Kind;
  class: FailureClass;
  /** The likeliest first, then up to 4 others. Empty when the failure is silent. */
  causes: Cause[];
  /** Paths as the output spells them, the cause's innermost frame first. */
  files: string[];
  /** Failed tests as the runner names them (`tests/test_ledger.py::test_balance`). */
  failedTests: string[];
}

/** What `String.search` takes. As a string, it reads like a regular expression. */
export type Pattern = Pick<RegExp, typeof Symbol.search> & { toString(): string };

/** A user's own additions, applied to cleaned lines. */
export interface Patterns {
  /** A line that matches is a cause. */
  errors: Pattern[];
  /** A line that matches is never a cause. */
  noise: Pattern[];
}

export interface ReadOptions {
  exit?: number;
  patterns?: Patterns;
  /** Hides secrets in a line, before it is normalised or kept. */
  mask?: (line: string) => string;
}
