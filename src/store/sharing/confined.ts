import { existsSync, lstatSync, realpathSync } from "node:fs";
import { posix } from "node:path";
import { unquoted } from "../../command/words.ts";
import { type Fix, retryText } from "../../learning/fix/fix.ts";
import { isOfCommand, kindOf } from "../../learning/fix/kinds.ts";
import { type Part, partsOfKind } from "../../learning/fix/part.ts";
import type { Protocol } from "../../learning/records.ts";
import { ifPresent } from "../../support/files.ts";
import { lists } from "../../support/word-list.ts";

const WORD_OR_OPERATOR = /(?:\$\([^()]*\)|"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()])+|[;&|()\n]/gs;
const LEADS_IN = /^(?:\w+=|(?:sudo|env|command|builtin|exec|time|then|do|else|[{!])$)/;
const PATH_LIMIT = 1000;
const TOP = "$(git rev-parse --show-toplevel)";
const CLIMBS = /(?:^|\/)\.\.(?:\/|$)/;
/** Installers link these to programs elsewhere. */
const INSTALLED = /(?:^|\/)(?:\.?venv|\.?env|node_modules)\//;

/** What a stranger's fix must stay inside. */
export interface Clone {
  /** Undefined if it is not on this machine, so that its links are not known. */
  root: string | undefined;
  /** Even a file that the fix only names must be inside: a colleague has no `../secrets.env`. */
  operandsToo: boolean;
}

function isOutside(path: string): boolean {
  return /^[/~]|\0/.test(path) || /^(?:\.\.|\.git)(?:\/|$)/i.test(posix.normalize(path));
}

/** Whether a path from the root leads elsewhere, or into git's own files. */
function leaves(path: string, root?: string): boolean {
  if (path.length > PATH_LIMIT || isOutside(path)) return true;
  if (root === undefined) return false;
  const follow = (folder: string, name: string): string => {
    const next = posix.join(folder, name);
    const isLink =
      !/^\.{0,2}$/.test(name) &&
      ifPresent(() => lstatSync(`${root}/${next}`, { throwIfNoEntry: false }))?.isSymbolicLink();
    return isLink ? posix.relative(realpathSync(root), realpathSync(`${root}/${next}`)) : next;
  };
  try {
    // One name at a time, as `link/..` is the folder above the link's target.
    return isOutside(path.split("/").reduce(follow, "."));
  } catch {
    // A link that leads nowhere could be made to lead anywhere.
    return true;
  }
}

function simpleCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of line.match(WORD_OR_OPERATOR) ?? []) {
    if (/^[;&|()\n]$/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands;
}

/** A folder that is typed in `dir`, from the root. One that only a shell can work out counts as elsewhere. */
function folderOf(typed: string, dir: string): string {
  const path = typed.replace(/^\$PWD\b/, ".");
  if (path.startsWith(TOP)) return `.${path.slice(TOP.length)}`;
  return /^[/~-]|[$`*?]/.test(path) ? "/" : `${dir}/${path}`;
}

/** The first thing in a command line, run in `dir`, that leads out of the clone. */
export function wayOutOfLine(line: string, start: string, clone: Clone, depth = 0): string | undefined {
  const { root, operandsToo } = clone;
  let dir = start;
  if (leaves(dir, root)) return dir;
  for (const typed of simpleCommands(line)) {
    const all = typed.map(unquoted);
    const [program = "", ...words] = all.slice(
      Math.max(
        0,
        all.findIndex((word) => !LEADS_IN.test(word)),
      ),
    );
    if (program === "cd" || program === "pushd") {
      const target = words.find((word) => !/^-[-LP]$/.test(word)) ?? "~";
      dir = folderOf(target, dir);
      if (leaves(dir, root)) return target;
      continue;
    }
    const inner = /^(?:ba|z|da)?sh$/.test(program) && /^-\w*c$/.test(words[0] ?? "") ? words[1] : undefined;
    const other = lists("git make ninja pnpm go", program) && words.includes("-C") && words[words.indexOf("-C") + 1];
    const isOwnProgram = /^[^/~$].*\//.test(program) && !INSTALLED.test(program);
    // A link's target starts where the link is.
    const named =
      operandsToo && program !== "ln" ? all.flatMap((word) => word.replace(/^\d?[<>]+/, "").split(/[=:]/)) : [];
    const found =
      (inner && depth < 3 && wayOutOfLine(inner, dir, clone, depth + 1)) ||
      (other && leaves(folderOf(other, dir), root) && other) ||
      (operandsToo && isOwnProgram && leaves(`${dir}/${program}`, root) && program) ||
      named.find((path) => CLIMBS.test(path) && !/^[/~]/.test(path) && leaves(`${dir}/${path.replace(/^\$PWD/, ".")}`));
    if (found) return found;
  }
  return undefined;
}

function wayOutOfPart(part: Part, { failed, retry }: Fix, clone: Clone): string | undefined {
  const outside = (path: string | undefined): string | undefined =>
    path && leaves(path, clone.root) ? path : undefined;
  if (part.kind === "directory") return outside(part.dir);
  if (part.kind === "rewrite" || part.kind === "source") return wayOutOfLine(kindOf(part).text(part), retry.dir, clone);
  if (part.kind === "edit") {
    const makesLink = /^new (?:file )?mode 120000/m.test(part.patch);
    return makesLink && clone.operandsToo
      ? part.path
      : outside(part.patch || clone.operandsToo ? part.path : undefined);
  }
  if (part.kind !== "step") return undefined;
  const script = clone.operandsToo && !INSTALLED.test(part.script ?? "") ? part.script : undefined;
  return wayOutOfLine(part.cmd, part.dir ?? failed.dir, clone) ?? outside(script);
}

/** The folder or file by which a fix leads out of the clone, if any does. */
export function wayOut(fix: Fix, clone: Clone): string | undefined {
  const { failed, retry, parts } = fix;
  const found = [
    ...[failed.dir, retry.dir].filter((dir) => leaves(dir, clone.root)),
    ...parts.map((part) => wayOutOfPart(part, fix, clone)),
    parts.some(isOfCommand) ? wayOutOfLine(retryText(fix), retry.dir, clone) : undefined,
  ];
  return found.find((path) => path !== undefined);
}

export function wayOutOfProtocol({ cmd, change }: Protocol, clone: Clone): string | undefined {
  const to = change?.to.dir ?? ".";
  return leaves(to, clone.root) ? to : wayOutOfLine(cmd, change?.from.dir ?? ".", clone);
}

/**
 * A fix whose steps climb from a known folder. Earlier releases shared `cd ../.. && ./seed.sh` without the folder that
 * it starts in: such a step is taken to end at the root, if what it names is there.
 */
export function anchored<Some extends Fix>(fix: Some, root: string | undefined): Some {
  const steps = partsOfKind(fix.parts, "step").filter(
    ({ dir, cmd }) => dir === null && /(?<![\w.])\.\.(?![\w.])/.test(cmd),
  );
  const parts = fix.parts.map((part) => {
    if (part.kind !== "step" || !steps.includes(part)) return part;
    const [, target, cmd = ""] = /^cd (\S+|'[^']+') && (.+)$/s.exec(part.cmd) ?? [];
    if (!target || !leaves(`${fix.failed.dir}/${unquoted(target)}`)) return { ...part, dir: fix.failed.dir };
    const dir = posix.join("/", unquoted(target)).slice(1) || ".";
    const isThere = root !== undefined && existsSync(`${root}/${dir}/${/^\.\/\S+/.exec(cmd)?.[0] ?? ""}`);
    return isThere ? { ...part, cmd, dir } : part;
  });
  return { ...fix, parts };
}
