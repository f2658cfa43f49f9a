import type { Job } from "../../command/job.ts";
import { typedWords, unquoted } from "../../command/words.ts";
import { diff } from "../../support/diff.ts";
import type { Rewrite } from "../fix/part.ts";

/** A longer command is compared by its start. */
const MOST_WORDS = 80;
/** Two commands that share less than this of their words are other work. */
export const SIMILAR = 0.5;
/** `src/tax` and `tax.py`, but not `main..HEAD`. */
export const PATH = /\/|(?<!\.)\.\w+$/;
const PATH_OR_TEXT = new RegExp(`${PATH.source}|\\s|^\\.$`);
const PATTERN_OR_NUMBER = /[*?[({|^$\\]|^\d+$/;

/** Words of one command that stand where another had other words, or none. */
export interface Hunk {
  from: string[];
  to: string[];
  /** Its place in the first command, and the word before it. */
  at: number;
  after: string;
  /** It drops or replaces the program or a subcommand. */
  changesJob: boolean;
}

/** The share of their words that two lists have in common. */
export function similarity(a: string[], b: string[]): number {
  const [one, other] = [new Set(a), new Set(b)];
  return (2 * one.intersection(other).size) / (one.size + other.size || 1);
}

export function targetsOf({ operands, selection }: Job): string[] {
  return [...operands, ...selection].filter((target) => !/^[./]*$/.test(target));
}

export function rewriteOf({ from, to, after }: Hunk): Rewrite {
  return { kind: "rewrite", from, to, ...(from.length === 0 ? { after } : {}) };
}

/** For each word of a job, whether it says how the work is done. The day's files, filters and verbosity do not. */
function tellingWords(job: Job): boolean[] {
  const words = typedWords(job.text).map(unquoted);
  const flags = [...job.flags, ...job.forcing].flatMap((flag) => [flag, ...flag.split(/=(.*)/s)]);
  const own = [...job.launcher.split(" "), ...job.shape.split(" "), job.script];
  // What comes before the launcher, like `time` or `timeout 60`, changes nothing.
  const start = words.findIndex((word) => own.includes(word));
  const end = words.findIndex((word) => /^&?>/.test(word));
  function tells(word: string, at: number): boolean {
    if (at < start || (end >= 0 && at >= end) || /\s/.test(word)) return false;
    if (own.includes(word) || flags.includes(word)) return true;
    // In `cargo test -- --nocapture`, it only leads to a flag that changes what is shown.
    const next = words[at + 1];
    if (word === "--") return !!next && !job.filters.length && (!next.startsWith("-") || tells(next, at + 1));
    // `-xq` is two flags, and `-j8` is `-j=8`.
    if (/^-\w\w/.test(word)) return [...word.slice(1)].some((letter) => flags.includes(`-${letter}`));
    return job.operands.includes(word) && !PATH_OR_TEXT.test(word) && !PATTERN_OR_NUMBER.test(word);
  }
  return words.map(tells);
}

/** The places of the words that differ in two lists, and where they start in the first. */
interface Span {
  from: number[];
  to: number[];
  at: number;
}

export function spansBetween(before: string[], after: string[]): Span[] {
  const spans: Span[] = [];
  // The common end is set aside, or `psql -U shop shop` would gain `-U` in one place and `shop` in another.
  const start = before.findIndex((word, at) => word !== after[at]);
  const room = start < 0 ? 0 : Math.min(before.length, after.length) - start;
  let end = 0;
  while (end < room && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [one, other] = [before, after].map((words) => words.slice(0, words.length - end)) as [string[], string[]];
  let [here, there, isOpen] = [0, 0, false];
  for (const { added, removed, count } of diff().diffArrays(one, other)) {
    if ((added || removed) && !isOpen) spans.push({ from: [], to: [], at: here });
    isOpen = added || removed;
    for (let nth = 0; nth < count; nth++) {
      if (removed) spans.at(-1)?.from.push(here);
      if (added) spans.at(-1)?.to.push(there);
      [here, there] = [here + Number(!added), there + Number(!removed)];
    }
  }
  return spans;
}

/** Where two commands differ in words that tell. The word at `fault` always does, and so does what stands with it. */
export function differences(failed: Job, later: Job, fault = -1): Hunk[] {
  const [before, after] = [failed, later].map(({ text }) => typedWords(text).slice(0, MOST_WORDS)) as [
    string[],
    string[],
  ];
  const [tellsBefore, tellsAfter] = [tellingWords(failed), tellingWords(later)];
  const head = before.findIndex((word, at) => at > 0 && !/^[a-z][\w:-]*$/i.test(word));
  return spansBetween(before.map(unquoted), after.map(unquoted)).flatMap(({ at, ...span }) => {
    const hasFault = span.from.includes(fault);
    const isBeside = (word = ""): boolean => hasFault && !PATH_OR_TEXT.test(word) && !word.startsWith("-");
    const from = span.from.filter((nth) => tellsBefore[nth] || nth === fault || isBeside(before[nth]));
    // A launcher is whole, with its own files: `dotenv -e .env --`.
    const isLauncher = at === 0 && span.from.length === 0 && span.to.some((nth) => tellsAfter[nth]);
    // A new flag keeps its value, though that is a path or a text: `--project shop/app`, `-H "Accept: a/b"`.
    const isValue = (nth: number): boolean => {
      const [flag, value] = [after[nth - 1] ?? "", unquoted(after[nth] ?? "")];
      const isNewFlag = span.to.includes(nth - 1) && !!tellsAfter[nth - 1] && /^-[^=]*\w$/.test(flag);
      const isTaken = later.operands.includes(value) || later.flags.includes(`${flag}=${value}`);
      return from.length === span.from.length && isNewFlag && isTaken;
    };
    const to = span.to.filter((nth) => isLauncher || tellsAfter[nth] || isBeside(after[nth]) || isValue(nth));
    if (from.length + to.length === 0) return [];
    // A value means little without its flag: `--env staging`.
    const flag = !hasFault && from.length > 0 && !before[at]?.startsWith("-") && before[at - 1]?.startsWith("-");
    const shared = flag ? before.slice(at - 1, at) : [];
    return {
      from: [...shared, ...from.map((nth) => before[nth] ?? "")],
      to: [...shared, ...to.map((nth) => after[nth] ?? "")],
      at,
      after: before[at - 1] ?? "",
      changesJob: from.some((nth) => nth !== fault && (head < 0 || nth < head)),
    };
  });
}
