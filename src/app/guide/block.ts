import { existsSync, lstatSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { guideOf } from "../../learning/guide/guide.ts";
import { goneFrom, needsOfLine } from "../../learning/guide/needs.ts";
import type { Surroundings } from "../../learning/guide/ranking.ts";
import { hash64 } from "../../support/hash.ts";
import { NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import { targetOf } from "../../support/user-file.ts";
import { blockLines, itemsIn } from "../../views/guide-block.ts";
import type { DiskContext } from "../disk-context.ts";
import { guideHere, sharedTips, surroundingsOf } from "./known.ts";
import { markedFile } from "./marked-file.ts";

const SEAL = /^<!-- .* (\w{8}) (\w{8}) -->$/;

/** How a file's block compares with the guide. It is `none` if there is no block and nothing to say. */
export type BlockState = "current" | "missing" | "stale" | "none";

export interface Block {
  state: BlockState;
  /** How many lines the guide has for it, and how many of them a clone with an empty store would not derive. */
  items: number;
  unshared: number;
  write(): void;
}

/** `AGENTS.md`, or `CLAUDE.md` if only that exists. */
export function defaultFile(root: string): string {
  const isThere = (name: string): boolean => !!lstatSync(`${root}/${name}`, { throwIfNoEntry: false });
  const path = `${root}/${!isThere("AGENTS.md") && isThere("CLAUDE.md") ? "CLAUDE.md" : "AGENTS.md"}`;
  const target = targetOf(path);
  // A link in a stranger's repository could lead to a shell's rc file, which would run the commands.
  const isInside = !/^\.(?:\.|git)\//.test(relative(realpathSync(root), resolve(target)));
  if (isInside || /\.(?:md|markdown|txt)$/i.test(target)) return path;
  throw new Refusal(
    `${path} is a link to ${target}, which is outside the worktree and not Markdown; name it to use it`,
  );
}

function sumOf(lines: string[]): string {
  // A formatter may wrap lines, escape or respell emphasis, and renumber.
  return hash64(lines.join("\n").replace(/^\d+\.|^-|[\s\\*_]/gm, "")).slice(0, 8);
}

function adviceIn(lines: string[]): string[] {
  return itemsIn(lines).map(({ advice }) => advice);
}

function goneIn(lines: string[], { files }: Surroundings): string[] {
  // What follows "not" or "without" is what failed.
  const commands = adviceIn(lines).flatMap((advice) => advice.match(/(?<=^`|then `)[^`]+/g) ?? []);
  return goneFrom(commands.flatMap(needsOfLine), files);
}

/** Whether two blocks give the same advice, with the steps in one order. A mark is stale once the line has worked here. */
function saysTheSame(old: string[], fresh: string[]): boolean {
  const [before, now] = [itemsIn(old), itemsIn(fresh)];
  const ordered = (items: typeof now): string =>
    [
      ...items.filter(({ isStep }) => isStep),
      ...items.filter(({ isStep }) => !isStep).sort((a, b) => (a.advice < b.advice ? -1 : 1)),
    ]
      .map(({ advice }) => sumOf([advice]))
      .join();
  const hasWorked = (advice: string): boolean => now.some((item) => item.advice === advice && !item.untried);
  return ordered(before) === ordered(now) && !before.some(({ untried, advice }) => untried && hasWorked(advice));
}

/**
 * A file's block, as this store judges it. A store that has no memory of the repository, as in CI, cannot derive what the
 * writer knew alone. It can tell that the block is as it was written, and that the shared records and the files that its
 * commands need are as they were then, or else still agree with it. The block's first line has a sum for each.
 */
export function blockIn(path: string, name: string, context: DiskContext): Block {
  const file = markedFile(path, name);
  const around = surroundingsOf(context);
  const [fresh, shared] = [blockLines(guideHere(context)), blockLines(guideOf(sharedTips(context), around))];
  const sourcesOf = (lines: string[]): string => sumOf([...adviceIn(shared), ...goneIn(lines, around)]);

  function isCurrent([seal = "", ...old]: string[]): boolean {
    const [, written, sources] = SEAL.exec(seal) ?? [];
    if (written !== sumOf(old)) return false;
    if (saysTheSame(old, fresh)) return true;
    if (existsSync(context.memory.path)) return false;
    const marked = itemsIn(old).flatMap(({ advice, untried }) => (untried ? advice : []));
    const isAmong = (some: string[], all: string[]): boolean => some.every((advice) => all.includes(advice));
    const agrees = isAmong(adviceIn(shared), adviceIn(old)) && isAmong(marked, adviceIn(shared));
    return sources === sourcesOf(old) || (agrees && goneIn(old, around).length === 0);
  }

  const seal = `<!-- \`${NAME} guide --write\` replaces this block. ${sumOf(fresh)} ${sourcesOf(fresh)} -->`;
  const old = file.block?.filter(Boolean);
  return {
    state: old ? (isCurrent(old) ? "current" : "stale") : fresh.length > 0 ? "missing" : "none",
    items: adviceIn(fresh).length,
    unshared: adviceIn(fresh).filter((advice) => !adviceIn(shared).includes(advice)).length,
    write: () => file.replaceBlock(fresh.length > 0 ? [seal, "", ...fresh] : []),
  };
}
