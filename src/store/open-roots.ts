import { existsSync, rmSync } from "node:fs";
import { readIfPresent, replaceFile } from "../support/files.ts";
import { paths, treeId } from "./layout.ts";
import { withLock } from "./lock.ts";

/** Brings the list of worktrees with an open failure up to date. A shell cannot hash a path to look for itself. */
export function listOpenRoots(home: string, opened = ""): void {
  const path = paths.openRoots(home);
  function changed(): string | undefined {
    const listed = readIfPresent(path)?.toString() ?? "";
    const roots = new Set(`${listed}${opened}`.split("\n"));
    const open = [...roots].filter((root) => root && existsSync(paths.open(home, treeId(root))));
    const text = open.map((root) => `${root}\n`).join("");
    return text === listed ? undefined : text;
  }
  if (changed() === undefined) return;
  withLock(home, "open-roots", () => {
    const text = changed();
    if (text) replaceFile(path, text);
    else if (text === "") rmSync(path, { force: true });
  });
}
