import type { Candidate } from "./candidate.ts";
import { type Cause, CLASSES, type FailureClass } from "./finding.ts";
import { SURE } from "./vocabulary.ts";
import { phrasesIn } from "./words.ts";

const BY_STATUS: Record<number, FailureClass> = { 124: "timeout", 126: "denied", 127: "missing_target" };
const BY_HTTP_STATUS: Record<string, FailureClass> = {
  401: "unauthorized",
  403: "denied",
  404: "not_found",
  407: "unauthorized",
  408: "timeout",
  410: "not_found",
  502: "network",
  503: "network",
  504: "timeout",
};
/** In a normal form, a number of this size that is left is a status or a port. */
const HTTP_STATUS = /(?:^|[ (=]|\bE)([45][01]\d)\b/;
const ERRNO_NAME = /\bE(?:[A-Z]{4,}|AI_AGAIN)\b/;
const QUOTED_NAME = /['"`][^\s'"`]+['"`]/g;
const EXCEPTION_NAME = /^[\w.:]*[a-z](?:Error|Exception)\b/;
const HUMP = /([a-z])([A-Z])/g;
const SYNTAX = /^(?:Syntax|Indentation|Tab|Parse|Compile|TokenMissing)Error\b(?!.*JSON)|\bsyntax error\b/i;
const LINK = /undefined (?:reference|symbol)|multiple definition/i;
const MISSING_DEPENDENCY =
  /no module named|cannot find (?:module|package)|can't locate \S+ in|load such file|no required module|\.h\w*'?:? (?:no such file|file not found)|ImportError|LoadError|ClassNotFound|NoClassDef|could not resolve ['"]/i;
const FIXED_BY_CODE_ONLY = /^(?:Name|Reference|NoMethod|UnboundLocal)Error\b/;
/** A runtime's stock messages, which name nothing in the program. */
const NO_SUBJECT =
  /^[\w.:]+$|^(?:\w+: )?(?:segmentation fault|killed|bus error|.*index out of (?:range|bounds)|(?:\w+ )?(?:division|divided?|\/) by (?:zero|<n>)|maximum (?:call stack|recursion)|stack (?:overflow|level)|invalid memory address|assignment to entry in nil|called `Option::unwrap|attempt to \w+ with overflow|'NoneType' object is not)/i;

export function classOfStatus(exit: number | undefined): FailureClass | undefined {
  return exit === undefined ? undefined : BY_STATUS[exit];
}

/** What sort of failure a cause is. `normal` is its normal form. */
export function classify(
  { is, rule, text }: Candidate,
  normal: string,
): Pick<Cause, "kind" | "class" | "local" | "hides" | "steady"> {
  if (is === "assertion")
    return { kind: "assertion", class: "test_failure", local: false, hides: false, steady: false };
  const compiles = is === "compile" || rule === "diagnostic" || SYNTAX.test(normal) || SYNTAX.test(text);
  const lints = is === "lint" || rule === "lint";
  const lacksDependency = MISSING_DEPENDENCY.test(normal);
  const links = normal.includes("defin") && LINK.test(normal);
  const isOfSource = (compiles || lints) && !lacksDependency;
  const ownClass = isOfSource || links ? "compile_error" : lacksDependency ? "not_found" : classOfWords(normal);
  return {
    kind: "error",
    class: ownClass,
    local: isOfSource || NO_SUBJECT.test(normal),
    hides: compiles || links,
    steady:
      isOfSource ||
      links ||
      lacksDependency ||
      ownClass === "missing_target" ||
      ownClass === "bad_arguments" ||
      FIXED_BY_CODE_ONLY.test(normal),
  };
}

/** Structure decides before prose, and sure phrases before likely ones. */
function classOfWords(normal: string): FailureClass {
  const errno = normal.includes("E") ? ERRNO_NAME.exec(normal)?.[0] : undefined;
  const http = normal.includes("0") ? BY_HTTP_STATUS[HTTP_STATUS.exec(normal)?.[1] ?? ""] : undefined;
  const structural = (errno && earliest(errno, SURE)) || http;
  if (structural) return structural;
  const name = EXCEPTION_NAME.exec(normal)?.[0].replace(HUMP, "$1 $2") ?? "";
  const prose = `${name} ${normal.replace(QUOTED_NAME, "")}`;
  return earliest(prose, SURE) ?? earliest(prose, 0) ?? "failed";
}

function earliest(text: string, least: number): FailureClass | undefined {
  const meanings: FailureClass[] = phrasesIn(text).flatMap(({ strength, meaning }) =>
    strength >= least && meaning !== "failed" ? [meaning] : [],
  );
  return CLASSES.find((name) => meanings.includes(name));
}
