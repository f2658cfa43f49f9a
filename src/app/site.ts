import { nodeFiles } from "../process/node-files.ts";
import { loadSettings } from "../settings/load.ts";
import { storeHome } from "../store/layout.ts";
import { Refusal } from "../support/refusal.ts";
import { findWorktree } from "../workspace/worktree.ts";
import { type DiskContext, diskContext } from "./disk-context.ts";

export function storeOrRefusal(): string {
  const store = storeHome(process.env);
  if (!store) throw new Refusal("there is no store; set HOME or BORG_HOME");
  return store;
}

/** The memory and settings that apply in a directory. `warn` hears what is wrong with the settings. */
export async function contextAt(
  dir: string,
  explain: (reason: unknown) => void,
  warn: (problem: string) => void,
): Promise<DiskContext> {
  const store = storeOrRefusal();
  const worktree = findWorktree(dir, store, nodeFiles.exists);
  const { settings, problems } = await loadSettings(worktree.root, nodeFiles.read);
  for (const problem of problems) warn(problem);
  return diskContext({ store, worktree, settings, explain });
}
