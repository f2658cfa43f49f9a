import { posix } from "node:path";
import { isKnownTool, type Job, workOf } from "../../command/job.ts";
import { fromRoot } from "../../command/relative.ts";
import { rewritesFiles } from "../../command/step.ts";
import { flagName, typedWords, unquoted } from "../../command/words.ts";
import { VERBLESS } from "../../packs/system/looks.ts";
import type { Cause } from "../../reading/finding.ts";
import { baseName } from "../../support/base-name.ts";
import { nearest } from "../../support/nearest.ts";
import { lists } from "../../support/word-list.ts";
import { isRemedy } from "../advice/evidence.ts";
import { without } from "../fix/change.ts";
import type { Directory, PartOf, Rewrite } from "../fix/part.ts";
import { withPiece } from "../fix/rewrite.ts";
import type { Attempt } from "./attempt.ts";
import { type Fault, isAtStart, isComplaint } from "./blame.ts";
import { differences, type Hunk, PATH, rewriteOf, SIMILAR, similarity, targetsOf } from "./differences.ts";

const NO_FILE = /no such file|no matches found/i;

function isAlike(a: string, b: string): boolean {
  const [one = "", other = ""] = [a, b].map((word) => baseName(unquoted(word)).toLowerCase());
  const pieces = (word: string): string[] => word.split(/[^a-z]+/).filter((piece) => piece.length >= 3);
  return !!nearest(one, [other]) || pieces(one).some((piece) => pieces(other).includes(piece));
}

function isSameWork(one: Job, other: Job): boolean {
  return workOf(one) === workOf(other) && rewritesFiles(one) === rewritesFiles(other);
}

/** Whether a job may do another's kind of work. Tests build what they check, and so does `go vet`. */
export function canStandFor(later: Job, failed: Job): boolean {
  const [work, needed] = [workOf(later), workOf(failed)];
  // `python test_tax.py` stands for `pytest test_tax.py`, but `python tax.py` not for `mypy tax.py`.
  if (work === "script") return needed === "test" || !targetsOf(failed).includes(later.script);
  const isSameTool = later.shape.split(" ")[0] === failed.shape.split(" ")[0];
  return isSameWork(failed, later) || (needed === "build" && (work === "test" || (isSameTool && work === "lint")));
}

/** Of a program that borg does not know, only `cp` and the like are sure to be no replacement. */
function isOtherWork(later: Job, failed: Job): boolean {
  const areKnown = [failed, later].every((job) => isKnownTool(job) || job.role === "script");
  return later.shape !== failed.shape && (areKnown ? !canStandFor(later, failed) : lists(VERBLESS, later.shape));
}

/** The directory from which the path at fault leads to where the later command went. */
function startOfPath({ name }: Fault, failed: Attempt, { job, dir }: Attempt, root: string): Directory | undefined {
  const path = posix.normalize(name).replace(/\/$/, "");
  const from = (start: string, word: string): string =>
    word.startsWith("/") ? fromRoot(word, root) : posix.join(start, word);
  const base = from(dir, posix.extname(job.chdir) ? "." : job.chdir);
  const reached = [base, ...typedWords(job.text).map((word) => from(base, unquoted(word)))];
  const start = reached
    .map((place) => `./${place.replace(/\/$/, "")}`)
    .filter((place) => place.endsWith(`/${path}`))
    .map((place) => posix.normalize(place.slice(0, -path.length - 1)))
    .find(
      (each) => each !== failed.dir && (each === base || `./${failed.dir}`.startsWith(`./${each}/`) || each === "."),
    );
  return start && !start.startsWith("..") ? { kind: "directory", dir: start, named: true } : undefined;
}

/** What became of a piece of a word: `merged` in `--json state,merged`. */
function mendedPiece({ name }: Fault, word: string, others: string[]): Rewrite | undefined {
  const pieces = (text: string): string[] => unquoted(text).split(/[^\w-]+/);
  const other = others.find((each) => similarity(pieces(word), pieces(each)) >= SIMILAR);
  if (other === undefined || pieces(other).includes(name)) return undefined;
  const to = without(pieces(other), pieces(word)).filter((piece) => isAlike(name, piece));
  // A name can be left out of a list, but not out of a query.
  return withPiece(word, name, to[0]) === word || (to.length === 0 && word.includes(" "))
    ? undefined
    : { kind: "rewrite", from: [name], to: to.slice(0, 1), how: "inside", named: true };
}

/** A flag and its value. Another word has taken their place only if no other flag came or went. */
function mendedFlag(flag: string, { from: gone, to: come }: Hunk, hunks: Hunk[]): Rewrite {
  const isFlag = (word: string): boolean => word.startsWith("-");
  const value = gone[gone.indexOf(flag) + 1];
  const from = value && !isFlag(value) && !flag.includes("=") ? [flag, value] : [flag];
  const added = hunks.flatMap(({ to }) => (to.some(isFlag) ? to.slice(to.findIndex(isFlag)) : []));
  const to = added.length === 0 && gone.length === 1 ? come.filter((word) => /^\w+$/.test(word)) : added;
  const isClear = [to, hunks.flatMap((hunk) => hunk.from)].every((words) => words.filter(isFlag).length <= 1);
  return { kind: "rewrite", from, to: isClear ? to : [], named: true };
}

/** A flag under a name like its own, whatever its value is that day: `--testPathPatterns=tax`. */
function renamedFlag(word: string, failed: Job, later: Job): Rewrite | undefined {
  const valued = ({ flags, filters }: Job): string[] =>
    [...flags, ...filters].filter((flag) => /^--.*=/.test(flag)).map(flagName);
  const from = flagName(word);
  const to =
    without(valued(failed), valued(later)).includes(from) && nearest(from, without(valued(later), valued(failed)));
  return to ? { kind: "rewrite", from: [from], to: [to], how: "inside", named: true } : undefined;
}

/** What became of the word that the error names. Undefined if it is still there, or the command went on to other work. */
function mendedWord(fault: Fault, cause: Cause, failed: Job, later: Job): PartOf<"rewrite"> | undefined {
  const [before, after] = [typedWords(failed.text), typedWords(later.text)];
  const word = before[fault.at] ?? "";
  const spelling = after.find((each) => unquoted(each) === unquoted(word));
  if (spelling !== undefined) {
    const wasQuoted = /[*?[(]/.test(word) && unquoted(word) === word && spelling !== word;
    return wasQuoted ? { kind: "rewrite", from: [word], to: [spelling], how: "quoted", named: true } : undefined;
  }
  if (/[, ]/.test(word) && !word.startsWith(`${fault.name}=`)) return mendedPiece(fault, word, after);
  const renamed = renamedFlag(word, failed, later);
  if (renamed) return renamed;
  const hunks = differences(failed, later, fault.at);
  const hunk = hunks.find(({ from }) => from.includes(word));
  if (!hunk || hunks.some((other) => other !== hunk && other.changesJob)) return undefined;
  // A value that is refused may go with its flag: `--label urgent`.
  const isValue = hunk.from.length === 2 && hunk.to.length === 0 && hunk.from[0]?.startsWith("--");
  const flag = word.startsWith("-") ? word : isValue && isComplaint(cause) && hunk.from[0];
  if (flag) return similarity(before, after) >= SIMILAR && !hunk.changesJob ? mendedFlag(flag, hunk, hunks) : undefined;
  if ((hunk.at === 0 || failed.launcher.split(" ").includes(word)) && isOtherWork(later, failed)) return undefined;
  // Another program must do the same to the same things. Any other word must look like the one that it replaces.
  const keepsRest =
    !failed.idle && hunk.at === 0 && before.length > hunk.from.length && similarity(before, after) >= SIMILAR;
  if (keepsRest && without(targetsOf(failed), [...after.map(unquoted), ...hunk.from]).length === 0)
    return { ...rewriteOf(hunk), named: true };
  const isFile = PATH.test(word) && fault.at > 0;
  const alike = isFile ? [] : hunk.to.filter((each) => !each.startsWith("-") && isAlike(word, each));
  // A program may come with a launcher, and stand for one: `bin/test` for `python -m pytest`.
  const started = { from: hunk.from, to: hunk.to.slice(0, hunk.to.indexOf(alike.at(-1) ?? "") + 1) };
  if (alike.length > 0)
    return { kind: "rewrite", ...(hunk.at === 0 ? started : { from: [word], to: alike.slice(0, 1) }), named: true };
  // Without an operand that was missing, it is other work. Without one that was refused, it is the same.
  const wasLeftOut =
    (cause.class === "failed" || isAtStart(cause)) &&
    failed.shape === later.shape &&
    hunk.to.length === 0 &&
    targetsOf(later).length > 0 &&
    without(targetsOf(later), targetsOf(failed)).length === 0;
  if (wasLeftOut) return { kind: "rewrite", from: [word], to: [], named: true };
  // `test` for `vitest` may be other work, until it has come twice.
  return !isFile &&
    !NO_FILE.test(cause.line) &&
    hunk.to.length > 0 &&
    isSameWork(failed, later) &&
    similarity(before, after) >= SIMILAR
    ? { ...rewriteOf(hunk), routine: true }
    : undefined;
}

/** The tool that a pack knows to stand for a missing script: `npx tsc --noEmit` for `npm run typecheck`. */
function knownStandIn({ at }: Fault, cause: Cause, failed: Job, later: Job): Rewrite | undefined {
  if (at === 0 || !isAtStart(cause)) return undefined;
  const rewrite: Rewrite = { kind: "rewrite", from: typedWords(failed.text), to: typedWords(later.text) };
  const isWhole = [failed, later].every((job) => targetsOf(job).length + job.filters.length === 0);
  return isWhole && isSameWork(failed, later) && isRemedy(rewrite, cause.line)
    ? { ...rewrite, named: true }
    : undefined;
}

/** A complaint that names nothing, and then the same command with one word respelled: `--filter www`, `--filter @shop/www`. */
function respelledWord(failed: Job, later: Job): Rewrite | undefined {
  const [before, after] = [typedWords(failed.text), typedWords(later.text)];
  const [at, ...more] = before.flatMap((word, nth) => (word === after[nth] ? [] : nth));
  if (at === undefined || more.length > 0 || before.length !== after.length) return undefined;
  const start = before[at]?.startsWith("-") ? at : Math.max(0, at - 1);
  const isValue =
    /^-[\w-]+[= ][^\s-]\S*$/.test(before.slice(start, at + 1).join(" ")) && isAlike(before[at] ?? "", after[at] ?? "");
  return isValue
    ? { kind: "rewrite", from: before.slice(start, at + 1), to: after.slice(start, at + 1), named: true }
    : undefined;
}

/** What could not be started is started in another way: `bun test` for `rtk bun test`, `npx biome check` for `npm run check`. */
function otherStart({ at }: Fault, cause: Cause, failed: Job, later: Job): Rewrite | undefined {
  const [before, after] = [typedWords(failed.text), typedWords(later.text)];
  const word = before[at] ?? "";
  const [from, to] = [before.slice(0, at), after.slice(0, after.indexOf(word))];
  const isStarted = after[0] === word || (isAtStart(cause) && later.shape.split(" ").slice(1).includes(word));
  if (at === 0 || !isStarted || !after.includes(word) || from.join() === to.join()) return undefined;
  if (to.length === 0)
    return similarity(before, after) >= SIMILAR ? { kind: "rewrite", from, to, named: true } : undefined;
  // `pnpm --filter api build` after `pnpm --filter www build` is other work.
  return isKnownTool(later) && !to.some((each) => each.startsWith("-"))
    ? { kind: "rewrite", from: [...from, word], to: [...to, word], how: "start", named: true }
    : undefined;
}

/** The change to a command that answers its error, where that is about a word of it. */
export function mendedPart(
  fault: Fault | undefined,
  cause: Cause,
  failed: Attempt,
  later: Attempt,
  root: string,
): Rewrite | Directory | undefined {
  const [before, after] = [failed.job, later.job];
  if (!fault) return isComplaint(cause) ? respelledWord(before, after) : undefined;
  const words = [before, after].map(({ text }) => typedWords(text).map(unquoted)) as [string[], string[]];
  const isSimilar = before.shape === after.shape || similarity(...words) >= SIMILAR;
  const directory = isSimilar && isComplaint(cause) ? startOfPath(fault, failed, later, root) : undefined;
  if (directory || fault.at < 0) return directory;
  return (
    mendedWord(fault, cause, before, after) ??
    otherStart(fault, cause, before, after) ??
    knownStandIn(fault, cause, before, after)
  );
}
