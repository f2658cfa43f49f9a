import { existsSync, realpathSync } from "node:fs";
import { currentSession } from "../../app/session.ts";
import { contextAt, storeOrRefusal } from "../../app/site.ts";
import { paths } from "../../store/layout.ts";
import { listOpenRoots } from "../../store/open-roots.ts";
import { isOn } from "../../support/switches.ts";
import { findCheckout, findWorktree } from "../../workspace/worktree.ts";
import { takeIn } from "./noted.ts";
import { parseNotes } from "./notes.ts";
import { NOTED } from "./variable.ts";

/** Takes in a line that has started or ended in a shell, for the sake of a failure in any terminal. */
export async function report(): Promise<number> {
  const notes = parseNotes(process.env[NOTED] ?? "");
  const latest = notes?.running ?? notes?.ended.at(-1);
  delete process.env[NOTED];
  if (!notes || !latest || isOn("BORG_DISABLE")) return 0;
  // The line may have changed directory.
  const folders = [latest.cwd, "."].filter((folder) => existsSync(folder)).map((folder) => realpathSync(folder));
  const store = storeOrRefusal();
  const ignore = (): void => {};
  listOpenRoots(store);
  for (const folder of new Set(folders.map((each) => findCheckout(each, existsSync) ?? each))) {
    if (!existsSync(paths.open(store, findWorktree(folder, store, existsSync).tree))) continue;
    const context = await contextAt(folder, ignore, ignore);
    if (context.open.any()) takeIn(notes, currentSession(process.env), context);
  }
  // The shell's prompt follows, which is no place for a fault of borg's own.
  if (notes.hasFailed) await (await import("./failed-line.ts")).speakOfFailure(latest, notes).catch(ignore);
  return 0;
}
