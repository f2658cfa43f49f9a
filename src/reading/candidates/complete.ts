import { holdsAny } from "../sign.ts";
import type { Outline } from "../structure/outline.ts";
import { asserts, compares, valueLines } from "./assertion.ts";
import { type Candidate, extend, lastSource } from "./candidate.ts";
import { addContinuation } from "./continuation.ts";
import { replaceHeading } from "./heading.ts";
import { SURE } from "./vocabulary.ts";
import { strengthOf } from "./words.ts";

const GOT_AND_WANT = /\b(?:want|got|expected)\b/i;
const SAYS_EXPECTED =
  /\b(?:expected|want|wanted)\b.*\b(?:got|but|actual|to (?:be|equal|have))\b|\bgot\b.*\b(?:want|expected)/i;
const PRECONDITION = /^AssertionError: [A-Za-z]\S* [a-z]+ [A-Za-z]+/;

/** Adds the later lines that hold the candidate's subject, and settles whether it is an assertion. */
export function complete(candidate: Candidate, outline: Outline): void {
  const { lines } = outline;
  replaceHeading(candidate, lines);
  addContinuation(candidate, outline);
  if (isAssertion(candidate, outline)) {
    candidate.is = "assertion";
    extend(candidate, lines, valueLines(lines, lastSource(candidate)));
  } else if (candidate.is === "assertion") candidate.is = "error";
}

function isAssertion({ text, is, basis, report }: Candidate, { ofTests }: Outline): boolean {
  if (is === "compile" || is === "lint") return false;
  // Programs use `assert` to state what they need ("AssertionError: Torch not compiled with CUDA enabled").
  if (basis.traceback && !ofTests && text.startsWith("Assert") && PRECONDITION.test(text) && !compares(text))
    return false;
  if (asserts(text)) return true;
  if (is === "error" || basis.diagnostic) return false;
  if (is === "assertion" || (report && compares(text))) return !namesTrouble(text);
  return (
    ofTests &&
    !basis.lint &&
    holdsAny(text, ["xpected", "want"]) &&
    SAYS_EXPECTED.test(text) &&
    compares(text) &&
    !namesTrouble(text)
  );
}

/** A test that reports "connection refused" through its usual channel has still met an error. */
export function namesTrouble(text: string): boolean {
  return strengthOf(text) === SURE && !GOT_AND_WANT.test(text);
}
