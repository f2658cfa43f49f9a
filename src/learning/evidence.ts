import { isNamedServer } from "../command/job.ts";
import { baseName } from "../command/launchers.ts";
import { isBookkeeping } from "../command/step.ts";
import { typedWords, unquoted } from "../command/words.ts";
import { COMMANDS } from "../packs/commands.ts";
import { OUTPUT } from "../packs/output.ts";
import { type Edit, type Episode, keyOfPart, type Part, partsOfKind, type Step } from "./episode.ts";
import { isForeign, isSameFile } from "./named-files.ts";
import { changedLines, isCosmetic } from "./patch.ts";
import type { Scar } from "./records.ts";
import { distinctiveWords, wordsIn } from "./subject.ts";

/** What speaks for a part, and how much. */
export const SUPPORT = { recommended: 5, remedy: 4, replaces: 4, word: 3, recurs: 3, mentioned: 2 };

export type Support = keyof typeof SUPPORT;

/** What rules a part out. */
export type Objection = "dropped" | "in vain" | "cosmetic" | "generated" | "less work";

/** What makes a part less likely than another. */
export type Doubt = "absent" | "routine" | "unrelated" | "only running";

export interface Evidence {
  part: Part;
  support: Support[];
  objection: Objection | undefined;
  doubts: Doubt[];
}

/** What evidence is weighed against. */
export type ErrorFacts = Pick<Scar, "error_line" | "class" | "local" | "correction">;

/** Troubles that often pass by themselves. */
const PASSING_CLASSES = ["timeout", "network"];
const TAKEN = /already in use|EADDRINUSE|resource busy|EBUSY|is locked/i;

/** The words that a part brought. */
function textOf(part: Part): string {
  switch (part.kind) {
    case "variable":
      return `${part.name}=${part.text}`;
    case "flag":
      return part.flag;
    case "launcher":
      return `${part.from} ${part.to}`;
    case "replacement":
      return part.added.join(" ");
    case "step":
      return part.cmd;
    case "edit":
      return part.path;
    default:
      return "";
  }
}

/** The ways in which an output might name a part. */
function namesOf(part: Part): string[] {
  if (part.kind === "variable") return part.name === "PATH" ? [] : [part.name];
  if (part.kind === "flag") return part.flag.startsWith("-") ? [part.flag.split("=")[0] ?? ""] : [];
  if (part.kind === "edit") return [baseName(part.path)];
  if (part.kind !== "step") return [];
  const words = typedWords(part.cmd).filter((word) => word !== "sudo" && !/^\w+=/.test(word));
  // A runner's `run` alone would be any script's name.
  const start = words.slice(0, words[1] === "run" ? 3 : 2).map(unquoted);
  const names = [start.join(" "), ...(part.script ? [baseName(part.script)] : [])];
  return part.shape?.includes(" ") ? [...names, part.shape] : names;
}

function isRecommended(part: Part, lines: string[]): boolean {
  const holds = (name: string): RegExp => new RegExp(`(?<![\\w-])${RegExp.escape(name)}(?![\\w-]|:\\w)`);
  return lines.length > 0 && namesOf(part).some((name) => name.length > 2 && holds(name).test(lines.join("\n")));
}

function isRemedy(part: Part, errorLine: string): boolean {
  if (part.kind === "edit" || isTakenAway(part)) return false;
  const text = part.kind === "launcher" ? part.to : textOf(part);
  return OUTPUT.some(({ remedies }) => remedies?.().some(({ error, fix }) => error.test(errorLine) && fix.test(text)));
}

function isTakenAway(part: Part): boolean {
  if (part.kind === "launcher") return part.from.endsWith(` ${part.to}`);
  return (
    part.kind === "path" ||
    (part.kind === "flag" && !!part.dropped) ||
    (part.kind === "variable" && part.value === null)
  );
}

function traceOf({ failed }: Episode): string[] {
  return failed.file === null ? failed.files : [failed.file, ...failed.files];
}

function isInTrace({ path }: Edit, episode: Episode): boolean {
  return traceOf(episode).some((file) => isSameFile(file, path));
}

function isLockfile(path: string): boolean {
  return COMMANDS.some(({ lockfiles }) => lockfiles?.includes(baseName(path)));
}

/** Whether a step names a file or its folder, as `touch` and `rm` do. */
function writes({ cmd, script }: Step, path: string): boolean {
  const [program = "", ...operands] = typedWords(cmd).map((word) => unquoted(word).replace(/^\.\/|\/$/g, ""));
  return (
    !script &&
    /^(?:touch|rm|cp|mv|ln|chmod)$/.test(program) &&
    operands.some((word) => isSameFile(path, word) || path.startsWith(`${word}/`))
  );
}

function objectionTo(part: Part, support: Support[], episode: Episode, error: ErrorFacts): Objection | undefined {
  if (error.correction?.dropped.includes(keyOfPart(part))) return "dropped";
  if (part.inVain) return "in vain";
  // With something left out, a command may only have stopped before it reached the error.
  if (isTakenAway(part) && episode.ended === "gone" && support.length === 0) return "less work";
  if (part.kind !== "edit") return undefined;
  const steps = partsOfKind(episode.parts, "step");
  if (part.generated || steps.some((step) => isLockfile(part.path) || writes(step, part.path))) return "generated";
  // To a linter or a parser, comments and white space can be the very thing.
  const isAbout = error.local ? isInTrace(part, episode) : error.error_line.includes(baseName(part.path));
  return isCosmetic(part) && !isAbout ? "cosmetic" : undefined;
}

function doubtsAbout(part: Part, episode: Episode, error: ErrorFacts): Doubt[] {
  if (part.kind === "step") {
    const isGits = isBookkeeping({ shape: part.shape ?? "" }) && !episode.failed.shape.startsWith("git ");
    // Terminals are left in all sorts of programs.
    const isServer = isNamedServer({ shape: part.shape ?? "" }) || PASSING_CLASSES.includes(error.class);
    if (part.service && !isServer) return ["only running"];
    return isGits ? ["unrelated"] : part.routine ? ["routine"] : [];
  }
  if (part.kind !== "edit") return [];
  const passes = episode.flaky || PASSING_CLASSES.includes(error.class) || TAKEN.test(error.error_line);
  return passes || isForeign(part.path, { files: traceOf(episode) }) ? ["unrelated"] : [];
}

/** A tool signs its errors, so its name says nothing about which of its own commands helped. */
function withoutProgram(part: Part, { failed }: Episode): string {
  const text = textOf(part);
  const [program = ""] = typedWords(failed.cmd);
  return part.kind === "step" && text.startsWith(`${program} `) ? text.slice(program.length) : text;
}

/** What one episode says about its parts by itself. */
function evidenceWithin(episode: Episode, error: ErrorFacts, words: Set<string>): Evidence[] {
  const shares = (text: string): boolean => wordsIn(text).some((word) => words.has(word));
  return episode.parts.map((part) => {
    const holds: Partial<Record<Support, boolean>> = {
      recommended: isRecommended(part, episode.failed.recommended),
      remedy: isRemedy(part, error.error_line),
      replaces: part.kind === "replacement" && part.because !== null,
      word: shares(withoutProgram(part, episode)),
      mentioned: part.kind === "edit" && (isInTrace(part, episode) || shares(changedLines(part.patch).join("\n"))),
    };
    const support = (Object.keys(holds) as Support[]).filter((each) => holds[each]);
    return {
      part,
      support,
      objection: objectionTo(part, support, episode, error),
      doubts: doubtsAbout(part, episode, error),
    };
  });
}

/** A part that the error points to was not in vain, only not enough, if another episode had it beside this one's cure. */
function isNeededToo({ part, objection, support }: Evidence, own: Evidence[], all: Evidence[][]): boolean {
  const keysIn = (episode: Evidence[]): string[] =>
    episode.flatMap((each) => (each.objection ? [] : keyOfPart(each.part)));
  const hadBoth = (keys: string[]): boolean =>
    keys.includes(keyOfPart(part)) && keysIn(own).some((key) => keys.includes(key));
  return objection === "in vain" && support.length > 0 && all.map(keysIn).some(hadBoth);
}

/** For each episode of an error, the evidence about each of its parts. */
export function evidenceFor(episodes: Episode[], error: ErrorFacts): Evidence[][] {
  const words = distinctiveWords(error.error_line);
  const alone = episodes.map((episode) => evidenceWithin(episode, error, words));
  const within = alone.map((all) =>
    all.map((each) => (isNeededToo(each, all, alone) ? { ...each, objection: undefined } : each)),
  );
  // What is done whatever the error recurs for no reason.
  const mayRecur = ({ part, objection, doubts }: Evidence): boolean =>
    !objection && !(part.kind === "step" && doubts.length > 0);
  // Mending the file that raised the error is the same cure, whichever file that is.
  const keyIn = (at: number, part: Part): string =>
    part.kind === "edit" && isSameFile(part.path, episodes[at]?.failed.file ?? "") ? "its own file" : keyOfPart(part);
  const keys = within.map((all, at) => new Set(all.filter(mayRecur).map(({ part }) => keyIn(at, part))));
  return within.map((all, at) => {
    // An episode with nothing in common ended in another way, and says nothing about this one.
    const alike = keys.filter((other, nth) => nth !== at && !other.isDisjointFrom(keys[at] ?? other));
    return all.map((each): Evidence => {
      const having = alike.filter((other) => other.has(keyIn(at, each.part))).length;
      const support: Support[] = having > 0 && mayRecur(each) ? [...each.support, "recurs"] : each.support;
      return { ...each, support, doubts: having < alike.length ? [...each.doubts, "absent"] : each.doubts };
    });
  });
}
