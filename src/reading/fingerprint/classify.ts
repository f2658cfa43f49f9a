import { allOf } from "../../packs/output.ts";
import type { Candidate } from "../candidates/candidate.ts";
import { SURE } from "../candidates/vocabulary.ts";
import { meaningsIn } from "../candidates/words.ts";
import { type Cause, CLASSES, type FailureClass } from "../finding.ts";
import { holdsAny, type Sign, showsAny, startsWithAny } from "../sign.ts";

type Traits = Pick<Cause, "kind" | "class" | "local" | "hides" | "steady">;

const BY_STATUS: Record<number, FailureClass> = { 124: "timeout", 126: "denied", 127: "missing_target" };
const BY_HTTP_STATUS: Record<string, FailureClass> = {
  401: "unauthorized",
  403: "denied",
  404: "not_found",
  407: "unauthorized",
  408: "timeout",
  502: "network",
  503: "network",
  504: "timeout",
};
/** Counts are gone from a normal form, so a number like this that is left is a status. */
const HTTP_STATUS = /(?:^|[ (=]|\bE)([45]0\d)\b/;
const ERRNO_NAME = /\bE[A-Z_]{4,}\b/;
const QUOTES = ["'", '"', "`"];
const QUOTED_NAME = /['"`][^\s'"`]+['"`]/g;
const EXCEPTION_NAME = /^\w+(?:Error|Exception)\b/;
const HUMP = /([a-z])([A-Z])/g;

/** Databases, build systems and sanitisers give their run-time errors a place too. */
const AT_RUN_TIME = [" ERROR: ", " runtime error: ", " fatal: "];

// The lists below are in lower case.
const SYNTAX = [
  "syntaxerror",
  "syntax error",
  "indentationerror",
  "taberror",
  "compileerror",
  "parsererror",
  "scannererror",
  "tokenmissingerror",
];
const LINKING = ["undefined reference", "undefined symbol", "multiple definition"];
const DEPENDENCY = allOf("lacksDependency");
const HEADER: Sign[] = [{ has: ".h", line: /\.h\w*'?:? (?:no such file|file not found)/ }];
const UNKNOWN_NAME = ["nameerror", "referenceerror", "nomethoderror", "unboundlocalerror"];
/** A runtime's stock messages, which name nothing in the program. */
const STOCK = [
  "segmentation fault",
  "bus error",
  "index out of",
  "by zero",
  "maximum call stack",
  "maximum recursion",
  "stack overflow",
  "stack level too",
  "nil pointer",
  "nil map",
  "on a `none` value",
  "with overflow",
  "'nonetype' object is not",
];

export function classOfStatus(exit: number | undefined): FailureClass | undefined {
  return exit === undefined ? undefined : BY_STATUS[exit];
}

/** What sort of failure a candidate with this normal form is. */
export function classify({ is, basis, text }: Candidate, normal: string): Traits {
  if (is === "assertion")
    return { kind: "assertion", class: "test_failure", local: false, hides: false, steady: false };
  const lower = normal.toLowerCase();

  const compiles =
    is === "compile" ||
    (basis.diagnostic && !holdsAny(text, AT_RUN_TIME)) ||
    (holdsAny(lower, SYNTAX) && !lower.includes("json"));
  const lacksDependency = holdsAny(lower, DEPENDENCY) || showsAny(lower, HEADER);
  const links = holdsAny(lower, LINKING);
  const isOfSource = (compiles || is === "lint" || basis.lint) && !lacksDependency;
  const byWords = isOfSource || links ? "compile_error" : lacksDependency ? "not_found" : classOfWords(normal);
  const own = byWords ?? basis.class ?? "failed";
  return {
    kind: "error",
    class: own,
    local: isOfSource || !normal.includes(" ") || holdsAny(lower, STOCK),
    hides: compiles || links,
    steady:
      lacksDependency ||
      ["compile_error", "missing_target", "bad_arguments"].includes(own) ||
      startsWithAny(lower, UNKNOWN_NAME),
  };
}

/** Structure decides before prose, and sure phrases before likely ones. */
function classOfWords(normal: string): FailureClass | undefined {
  if (startsWithAny(normal, ["usage: ", "Usage: "])) return "bad_arguments";
  const errno = normal.includes("E") ? ERRNO_NAME.exec(normal)?.[0] : undefined;
  const status = normal.includes("0") ? HTTP_STATUS.exec(normal)?.[1] : undefined;
  const structural = (errno && earliest(errno, SURE)) || (status && BY_HTTP_STATUS[status]);
  if (structural) return structural;
  const name = normal.includes("E") ? EXCEPTION_NAME.exec(normal)?.[0].replace(HUMP, "$1 $2") : undefined;
  const prose = `${name ?? ""} ${holdsAny(normal, QUOTES) ? normal.replace(QUOTED_NAME, "") : normal}`;
  return earliest(prose, SURE) ?? earliest(prose, 0);
}

function earliest(text: string, least: number): FailureClass | undefined {
  const failed = CLASSES.indexOf("failed");
  let first = failed;
  for (const meaning of meaningsIn(text))
    if (meaning.strength >= least) first = Math.min(first, CLASSES.indexOf(meaning.class));
  return first < failed ? CLASSES[first] : undefined;
}
