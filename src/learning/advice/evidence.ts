import { posix } from "node:path";
import { isNamedServer } from "../../command/job.ts";
import { destroys, isBookkeeping, maySet, ownWords } from "../../command/step.ts";
import { typedWords, unquoted } from "../../command/words.ts";
import { COMMANDS } from "../../packs/commands.ts";
import { EVERYDAY } from "../../packs/everyday.ts";
import { OUTPUT } from "../../packs/output.ts";
import { REACHING } from "../../packs/system/looks.ts";
import { baseName } from "../../support/base-name.ts";
import { lists } from "../../support/word-list.ts";
import { isAtStart } from "../episodes/blame.ts";
import { isForeign, isSameFile } from "../episodes/named-files.ts";
import type { Episode } from "../fix/fix.ts";
import { keyOfPart, kindOf } from "../fix/kinds.ts";
import { type Edit, type Part, type PartOf, partsOfKind, type Step } from "../fix/part.ts";
import { changedLines, isCosmetic } from "../fix/patch.ts";
import type { Scar } from "../records.ts";
import { namedBy } from "./subject.ts";
import type { Pointer } from "./track-record.ts";

/** What rules a part out. */
export type Objection = "dropped" | "in vain" | "generated" | "cosmetic" | "then and there" | "less work";

/** Why it is not enough for a part that it was among few changes. The last two need the error to point to it. */
export type Doubt = "routine" | "unrelated" | "destroys" | "aside";

export interface Evidence {
  part: Part;
  pointer: Pointer | undefined;
  objection: Objection | undefined;
  doubt: Doubt | undefined;
}

/** What evidence is weighed against. */
export type ErrorFacts = Pick<Scar, "error_line" | "class" | "local" | "correction">;

/** Troubles that often pass by themselves. */
const PASSING_CLASSES = ["timeout", "network"];
const TAKEN = /already in use|EADDRINUSE|resource busy|EBUSY|is locked/i;
/** A process ID, a container's, a folder from `mktemp`, the home of one CI job, one side of a conflict, or a new branch. */
const FLEETING =
  /\bkill (?:-\S+ )*(?:\d|%|\$!)|\b(?:stop|kill|rm) (?:-\S+ )*[0-9a-f]{12}\b|\/tmp\.\w{6}|^HOME=| --(?:ours|theirs)\b|\b(?:checkout -b|switch -c) /;

function isRecommended(part: Part, { failed }: Episode): boolean {
  const said = failed.recommended.join("\n");
  const isSaid = (name: string): boolean =>
    said.includes(name) && new RegExp(`(?<![\\w-])${RegExp.escape(name)}(?![\\w-]|:\\w)`).test(said);
  return (
    !isTakenAway(part) &&
    kindOf(part)
      .names(part)
      .some((name) => /^-\w|.../.test(name) && isSaid(name))
  );
}

export function isRemedy(part: Part, errorLine: string): boolean {
  const text = kindOf(part).text(part);
  if (part.kind === "edit" || isTakenAway(part)) return false;
  return OUTPUT.some(({ remedies }) => remedies?.().some(({ error, fix }) => error.test(errorLine) && fix.test(text)));
}

function isTakenAway(part: Part): boolean {
  return (
    part.kind === "path" ||
    (part.kind === "rewrite" && part.to.length === 0) ||
    (part.kind === "variable" && part.value === null)
  );
}

function traceOf({ failed }: Episode): string[] {
  return failed.file === null ? failed.files : [failed.file, ...failed.files];
}

function isInTrace({ path }: Edit, episode: Episode): boolean {
  return traceOf(episode).some((file) => isSameFile(file, path));
}

/** A compiler lists other files for their own errors, not as the way to this one. */
function isTraced(edit: Edit, episode: Episode, { error_line, local }: ErrorFacts): boolean {
  const { file } = episode.failed;
  const isListed = local && file ? isSameFile(file, edit.path) : isInTrace(edit, episode);
  return isListed || namedBy(error_line)([edit.path, ...changedLines(edit.patch)].join("\n"));
}

/** A step that destroys must be given whole, or name the very thing that the error does: `.next` in `rm -rf web/.next`. */
function namesItsTarget({ cmd, shape = "" }: Step, { failed }: Episode, { error_line, local }: ErrorFacts): boolean {
  if (failed.recommended.some((line) => line.includes(cmd))) return true;
  const targets = typedWords(cmd)
    .slice(1)
    .flatMap((word) => baseName(unquoted(word).replace(/\/\*?$/, "")).split(/[^\w.-]+/));
  const said = local ? [] : error_line.split(/[^\w.-]+/);
  return targets.some((name) => name.length > 2 && !lists(`${EVERYDAY} ${shape}`, name) && said.includes(name));
}

function isNamed(part: Part, episode: Episode, { error_line }: ErrorFacts): boolean {
  if (part.kind === "edit") return namedBy(error_line)(baseName(part.path));
  // A branch is named after the work that is done on it, errors and all.
  if (part.kind === "step" && isGitsOwn(part, episode)) return false;
  // A tool signs its errors, so its name says nothing about which of its own commands helped.
  const program = baseName(typedWords(episode.failed.cmd)[0] ?? "");
  const words = typedWords(kindOf(part).text(part)).filter((word) => baseName(word) !== program);
  return ("named" in part && !!part.named) || namedBy(error_line)(words.join(" "));
}

export function isGitsOwn({ shape = "" }: Step, { failed }: Episode): boolean {
  return isBookkeeping({ shape }) && !failed.shape.startsWith("git ");
}

/** A lockfile, or a file that a step such as `touch` or `rm` names. */
function isWrittenBy({ cmd, script }: Step, path: string): boolean {
  const [program = "", ...operands] = typedWords(cmd).map((word) => unquoted(word).replace(/^\.\/|\/$/g, ""));
  if (COMMANDS.some(({ lockfiles }) => lockfiles?.includes(baseName(path)))) return true;
  const isOperand = operands.some((word) => isSameFile(path, word) || path.startsWith(`${word}/`));
  return !script && /^(?:touch|rm|cp|mv|ln|chmod)$/.test(program) && isOperand;
}

/** The variables among an episode's parts that a step such as `source .env` set. */
export function variablesSetBy(step: Part, parts: Part[]): PartOf<"variable">[] {
  if (step.kind !== "step") return [];
  return partsOfKind(parts, "variable").filter(
    ({ name, generated, inVain }) => generated && !inVain && maySet(step.cmd, name),
  );
}

function makesFolderOf({ cmd, shape }: Step, path: string): boolean {
  return shape === "mkdir" && typedWords(cmd).some((word) => `/${path}`.includes(posix.join("/", word, "/")));
}

/** To a linter or a parser, comments and white space can be the very thing, and so can prose that the error names. */
function isOnlyCosmetic(edit: Edit, episode: Episode, error: ErrorFacts): boolean {
  const name = baseName(edit.path)
    .replace(/\.\w+$/, "")
    .toLowerCase();
  const isAbout = error.local
    ? isInTrace(edit, episode)
    : error.error_line
        .toLowerCase()
        .split(/[^\w-]+/)
        .includes(name);
  return isCosmetic(edit) && !isAbout;
}

/** With something left out, a command may only have stopped before it reached the error. */
function doesLessWork(part: Part, { ended }: Episode): boolean {
  return isTakenAway(part) && ended === "gone";
}

function objectionTo(part: Part, isPointedTo: boolean, episode: Episode, error: ErrorFacts): Objection | undefined {
  if (error.correction?.dropped.includes(keyOfPart(part))) return "dropped";
  if (part.inVain) return "in vain";
  if (part.generated) return "generated";
  if (part.kind !== "edit" && FLEETING.test(kindOf(part).text(part))) return "then and there";
  if (part.kind !== "edit") return !isPointedTo && doesLessWork(part, episode) ? "less work" : undefined;
  if (partsOfKind(episode.parts, "step").some((step) => isWrittenBy(step, part.path))) return "generated";
  return isOnlyCosmetic(part, episode, error) ? "cosmetic" : undefined;
}

/** git's own work goes on whatever has failed, and terminals are left in all sorts of programs. */
function isAlwaysThere(step: Step, episode: Episode, error: ErrorFacts): boolean {
  const mayServe = isNamedServer({ shape: step.shape ?? "" }) || PASSING_CLASSES.includes(error.class);
  return step.service ? !mayServe : isGitsOwn(step, episode);
}

/** The error may pass by itself, stops a command before it reads any file, or is raised in another language than the file's. */
function isUnrelated({ path }: Edit, episode: Episode, error: ErrorFacts): boolean {
  const passes = episode.flaky || PASSING_CLASSES.includes(error.class) || TAKEN.test(error.error_line);
  return (
    passes || isAtStart({ class: error.class, line: error.error_line }) || isForeign(path, { files: traceOf(episode) })
  );
}

function doubtAbout(part: Part, episode: Episode, error: ErrorFacts): Doubt | undefined {
  if (part.kind === "edit") return isUnrelated(part, episode, error) ? "unrelated" : undefined;
  // A request that timed out is seldom retyped to the letter: `gh api … --jq .title`.
  const isRetyped =
    part.kind === "rewrite" && PASSING_CLASSES.includes(error.class) && REACHING.test(episode.failed.shape);
  if (part.kind !== "step") return part.routine || isRetyped ? "unrelated" : undefined;
  if (destroys(part.aside ? part.cmd : ownWords(part.cmd))) return "destroys";
  if (part.aside && episode.parts.some((other) => other.kind !== "step" || !other.aside)) return "aside";
  // A build or a generator follows every edit, and it is the edit that mends a mistake in its file.
  const edits = partsOfKind(episode.parts, "edit").filter(({ generated }) => !generated);
  const followsCure = edits.some(({ path }) => error.local || makesFolderOf(part, path));
  return part.routine || followsCure || isAlwaysThere(part, episode, error) ? "routine" : undefined;
}

/** What an episode says about each of its parts. */
export function evidenceIn(episode: Episode, error: ErrorFacts): Evidence[] {
  function pointerTo(part: Part): Pointer | undefined {
    const isFinal = part.kind === "step" && destroys(ownWords(part.cmd));
    if (!isFinal && isRecommended(part, episode)) return "recommended";
    if (isRemedy(part, error.error_line)) return "remedy";
    if (isFinal ? namesItsTarget(part, episode, error) : isNamed(part, episode, error)) return "named";
    // `source .env` answers the error as the `PGPORT` that it set does.
    if (variablesSetBy(part, episode.parts).some(({ name }) => namedBy(error.error_line)(name))) return "named";
    return part.kind === "edit" && isTraced(part, episode, error) ? "traced" : undefined;
  }
  return episode.parts.map((part) => {
    const pointer = pointerTo(part);
    const objection = objectionTo(part, !!pointer, episode, error);
    return { part, pointer, objection, doubt: doubtAbout(part, episode, error) };
  });
}
