import { allOf } from "../../packs/output.ts";
import { type Candidate, lastSource } from "../candidates/candidate.ts";
import { isFrame } from "../candidates/noise.ts";
import { WEIGHT } from "../candidates/weigh.ts";
import { type Line, neighbour } from "../clean/lines.ts";
import { startsWithAny } from "../sign.ts";

const NAMES_A_CAUSE = ["Caused by", "caused by", "[cause]", "---> "];
export const CHAIN_LINKS = allOf("chainLinks");
/** Lines of a wrapper's own message that may stand between it and its cause. */
const LOOSE_LINES = 3;
const MOST_SOURCES = 10;
const REFUSED_BY_NOBODY = /(?:connection (?:refused|reset by peer|timed out)|no route to host|not known)(?: \(.*\))?$/i;
const ADDRESS = /[\w\]]:\d{2,5}\b|\bport\W{1,2}\d|\bhost=|:\/\//;

/** The candidates without the exceptions that only wrap another. */
export function rootsOf(candidates: Candidate[], lines: Line[]): Candidate[] {
  const roots: Candidate[] = [];
  let wrapperFollows = false;
  for (const candidate of candidates) {
    const { text } = candidate;
    if (startsWithAny(text, CHAIN_LINKS)) {
      // A root with no message (`StopIteration`) says less than what wraps it.
      wrapperFollows = roots.findLast(isThrown)?.text.includes(" ") ?? false;
    } else if (wrapperFollows && isThrown(candidate)) {
      wrapperFollows = false;
      const at = roots.findLastIndex(isThrown);
      roots[at] = withSubjectOf(candidate, roots[at] as Candidate);
    } else if (startsWithAny(text, NAMES_A_CAUSE)) roots.push(unwrap(candidate, roots, lines));
    else if (candidate.fatal && follows(roots.at(-1), candidate, lines)) roots[roots.length - 1] = candidate;
    else roots.push(candidate);
  }
  return roots;
}

/** `Connection refused` is another error for each service, and only what wraps it says which. */
function withSubjectOf(wrapper: Candidate, root: Candidate): Candidate {
  if (!REFUSED_BY_NOBODY.test(root.text) || ADDRESS.test(root.text) || !ADDRESS.test(wrapper.text)) return root;
  const sources = [...root.sources, ...wrapper.sources].sort((a, b) => a - b);
  return { ...root, sources, text: `${root.text} ${wrapper.text}` };
}

/** Some runtimes print an exception's cause right below its frames, with no word between them. */
function follows(wrapper: Candidate | undefined, cause: Candidate, lines: Line[]): boolean {
  return !!wrapper?.fatal && lines.slice(wrapper.index + 1, cause.index).every(({ text }) => text.startsWith("from "));
}

function isThrown({ weight }: Candidate): boolean {
  return weight >= WEIGHT.recognised;
}

/** Takes the wrapper off `roots`; its cause inherits its standing. */
function unwrap(cause: Candidate, roots: Candidate[], lines: Line[]): Candidate {
  const at = roots.findLastIndex(({ weight }, i) => weight >= WEIGHT.level || i < roots.length - LOOSE_LINES);
  const wrapper = roots[at];
  if (!wrapper || wrapper.weight < WEIGHT.level || !adjoins(wrapper, cause, lines)) return cause;
  if (wrapper.is === "assertion") return { ...cause, weight: 0 };
  roots.length = at;
  const weight = Math.max(cause.weight, wrapper.weight);
  // Rust's style gives the subject in the outer message and only the reason, often an errno's text, below.
  const isBare = lines[cause.index]?.text.endsWith("by:") || cause.text.includes("(os error ");
  if (!isBare || cause.sources.length + wrapper.sources.length > MOST_SOURCES)
    return withSubjectOf(wrapper, { ...cause, weight });
  return { ...wrapper, weight, sources: [...wrapper.sources, ...cause.sources], text: `${wrapper.text} ${cause.text}` };
}

function adjoins(wrapper: Candidate, cause: Candidate, lines: Line[]): boolean {
  let loose = 0;
  for (let i = neighbour(lines, cause.index, -1); i > lastSource(wrapper); i = neighbour(lines, i, -1)) {
    const { text, indent } = lines[i] as Line;
    if (indent === 0 && !isFrame(text) && ++loose > LOOSE_LINES) return false;
  }
  return true;
}
