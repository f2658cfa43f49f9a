import { existsSync, lstatSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fromRoot } from "../../command/relative.ts";
import { type Guide, guideOf } from "../../learning/recall/guide/guide.ts";
import { goneFrom, needsOfLine } from "../../learning/recall/guide/needs.ts";
import type { Surroundings } from "../../learning/recall/guide/ranking.ts";
import type { Tip } from "../../learning/recall/guide/tip.ts";
import { paths } from "../../store/layout.ts";
import { isNews } from "../../store/once.ts";
import { personAt, withoutPerson } from "../../store/sharing/person.ts";
import { Refusal } from "../../support/refusal.ts";
import { targetOf } from "../../support/user-file.ts";
import { blockLines, itemsIn } from "../../views/guide-block.ts";
import type { DiskContext } from "../disk-context.ts";
import { beyond, isCurrent, sealOf, sumOf, type View } from "./freshness.ts";
import { guideHere, sharedTips, surroundingsOf } from "./known.ts";
import { markedFile } from "./marked-file.ts";

/** How a file's block compares with the guide. It is `none` if there is no block and nothing to say. */
export type BlockState = "current" | "missing" | "stale" | "none";

export interface Block {
  state: BlockState;
  /** How many lines the guide has for it, and how many of them a clone with an empty store would not derive. */
  items: number;
  unshared: number;
  /** How many lines of the old block are not among them. */
  dropped: number;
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

function goneIn(lines: string[], { files }: Surroundings): string[] {
  // What follows "not" or "without" is what failed.
  const commands = itemsIn(lines).flatMap(({ advice }) => advice.match(/(?<=^`|then `)[^`]+/g) ?? []);
  return goneFrom(commands.flatMap(needsOfLine), files);
}

/** The block is committed, so like a shared line it has no user's name or home, and no secret that is known today. */
function linesOf(guide: Guide, { workspace, mask }: DiskContext): string[] {
  const published = (tip: Tip): Tip => {
    const { error_line, note, commands } = tip;
    const { cmd, ...words } = withoutPerson(
      { cmd: commands, error_line, note: note && fromRoot(note, person.root) },
      person,
    );
    return { ...tip, ...words, commands: cmd };
  };
  const [person, masked] = [personAt(workspace.root), mask()];
  return blockLines({ ...guide, setup: guide.setup.map(published), habits: guide.habits.map(published) }).map((line) =>
    masked(line),
  );
}

/** A file's block, as this store judges it. */
export function blockIn(path: string, name: string, context: DiskContext): Block {
  const file = markedFile(path, name);
  const around = surroundingsOf(context);
  const receiptFor = (sum: string): string => `guide ${context.workspace.repo} ${sum}`;
  const view: View = {
    fresh: linesOf(guideHere(context), context),
    shared: linesOf(guideOf(sharedTips(context), around), context),
    goneIn: (lines) => goneIn(lines, around),
    hasWritten: (sum) => existsSync(paths.said(context.store, receiptFor(sum))),
  };
  const old = file.block?.filter(Boolean);
  const items = itemsIn(view.fresh);
  return {
    state: old ? (isCurrent(old, view) ? "current" : "stale") : items.length > 0 ? "missing" : "none",
    items: items.length,
    unshared: beyond(items, itemsIn(view.shared)).length,
    dropped: beyond(itemsIn(old ?? []), items).length,
    write() {
      file.replaceBlock(items.length > 0 ? [sealOf(view), "", ...view.fresh] : []);
      isNews(context.store, receiptFor(sumOf(view.fresh)));
    },
  };
}
