import { asserts, compares, valueLines } from "./assertion.ts";
import { byFormat, type Candidate, extend, lastSource } from "./candidate.ts";
import { replaceHeading } from "./heading.ts";
import { type Line, neighbour } from "./lines.ts";
import { messageOf } from "./message.ts";
import { isNoise } from "./noise.ts";
import type { Scene } from "./scene.ts";
import { holdsAny } from "./sign.ts";
import { isKnownTrailer, saysNothing } from "./trailer.ts";
import { SURE } from "./vocabulary.ts";
import { WEIGHT, weigh } from "./weigh.ts";
import { isGeneric, strengthOf } from "./words.ts";

const GOT_AND_WANT = /\b(?:want|got|expected)\b/i;
const SAYS_EXPECTED =
  /\b(?:expected|want|wanted)\b.*\b(?:got|but|actual|to (?:be|equal|have))\b|\bgot\b.*\b(?:want|expected)/i;
const ENDS_IN_A_COLUMN = /column \d+:$/;
const YAML_CONTEXT = /: while (?:pars|scann|construct)ing (?:an?|for) [a-z ]+$/;
const MOST_JOINED = 3;
const PRECONDITION = /^AssertionError: [A-Za-z]\S* [a-z]+ [A-Za-z]+/;

/** Adds the later lines that hold the candidate's subject, and settles whether it is an assertion. */
export function complete(candidate: Candidate, scene: Scene): void {
  const { lines } = scene;
  replaceHeading(candidate, lines);
  for (let joined = 0; joined < MOST_JOINED && announces(candidate); joined++) {
    const next = sequel(candidate, lines);
    if (next < 0 || !continues(scene, next)) break;
    extend(candidate, lines, [next]);
    if (!isGeneric(lines[next]?.text ?? "")) break;
  }
  if (isAssertion(candidate, scene)) {
    candidate.is = "assertion";
    extend(candidate, lines, valueLines(lines, lastSource(candidate)));
  } else if (candidate.is === "assertion") candidate.is = "error";
}

/** Whether the line's subject is on the next: it ends in a colon, or has nothing after its place and severity. */
function announces({ text, weight, rule }: Candidate): boolean {
  if (weight < WEIGHT.plausible) return false;
  if (text.endsWith(":")) return !(rule === "exception" && endsInAColumn(text)) && !text.endsWith("(:");
  if (isYamlContext(text)) return true;
  if (rule === "diagnostic") return saysNothing(text) || (text.endsWith("]") && !messageOf(text).includes(" "));
  return rule === "label" && text.endsWith(",");
}

/** An exception that ends in its place is followed by an excerpt. */
function endsInAColumn(text: string): boolean {
  return text.includes(", column ") && ENDS_IN_A_COLUMN.test(text);
}

/** libyaml and its ports say what they were reading, then where, and only then what was wrong. */
function isYamlContext(text: string): boolean {
  return text.includes("while ") && YAML_CONTEXT.test(text);
}

function sequel(candidate: Candidate, lines: Line[]): number {
  let next = neighbour(lines, lastSource(candidate), 1, 2);
  if (!isYamlContext(candidate.text)) return next;
  const { indent } = lines[lastSource(candidate)] as Line;
  while (next >= 0 && (lines[next] as Line).indent > indent) next = neighbour(lines, next, 1, 1);
  return next;
}

function continues(scene: Scene, index: number): boolean {
  const { lines, known, reports } = scene;
  if (reports[index]?.index === index || isNoise(lines, index) || byFormat(scene, index)) return false;
  return !isKnownTrailer(lines[index]?.text ?? "", known) && (weigh(lines, index)?.weight ?? 0) < WEIGHT.label;
}

function isAssertion({ text, is, rule, report }: Candidate, { ofTests }: Scene): boolean {
  if (is === "compile" || is === "lint") return false;
  // Programs use `assert` to state what they need ("AssertionError: Torch not compiled with CUDA enabled").
  if (rule === "python" && !ofTests && text.startsWith("Assert") && PRECONDITION.test(text) && !compares(text))
    return false;
  if (asserts(text)) return true;
  if (is === "error" || rule === "diagnostic") return false;
  if (is === "assertion" || (report && compares(text))) return !namesTrouble(text);
  return (
    ofTests &&
    rule !== "lint" &&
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
