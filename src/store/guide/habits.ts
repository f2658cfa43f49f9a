import { rmSync } from "node:fs";
import type { Habits, Watch } from "../../learning/recall/guide/unneeded.ts";
import { nodeFiles } from "../../process/node-files.ts";
import { replaceFile } from "../../support/files.ts";
import { paths } from "../layout.ts";
import { keysWatching, markOf, watchedLines } from "./watched.ts";

const MOST_WATCHED = 100;

function lineOf(key: string, { words, unless }: Watch): string {
  return [key, words.map(markOf).join(" "), unless.map(markOf).join(" ")].join("\t");
}

/** Watches that last as long as the process, for a history that is played. */
export class MemoryHabits implements Habits {
  private kept: string[] = [];

  watching(words: string[], variables: string[]): string[] {
    const lines = this.read();
    return lines.length > 0 ? keysWatching(lines, words, variables) : [];
  }

  watch(key: string, watch: Watch | undefined): void {
    const others = this.read().filter((line) => !line.startsWith(`${key}\t`));
    this.replace(watch ? [...others, lineOf(key, watch)] : others);
  }

  watchOnly(tips: { key: string; watch?: Watch }[]): void {
    this.replace(tips.flatMap(({ key, watch }) => (watch ? lineOf(key, watch) : [])));
  }

  protected read(): string[] {
    return this.kept;
  }

  protected write(lines: string[]): void {
    this.kept = lines;
  }

  private replace(all: string[]): void {
    const lines = all.slice(-MOST_WATCHED);
    if (lines.toSorted().join() !== this.read().toSorted().join()) this.write(lines);
  }
}

/** The habits that a worktree has learned or been told. Without any there is no file, which is all that a plain pass asks. */
export class HabitsFile extends MemoryHabits {
  private readonly path: string;

  constructor(home: string, tree: string) {
    super();
    this.path = paths.habits(home, tree);
  }

  protected override read(): string[] {
    return nodeFiles.exists(this.path) ? watchedLines(this.path, nodeFiles) : [];
  }

  protected override write(lines: string[]): void {
    if (lines.length > 0) replaceFile(this.path, `${lines.join("\n")}\n`);
    else rmSync(this.path, { force: true });
  }
}
