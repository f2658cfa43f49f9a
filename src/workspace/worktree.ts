import { folderId, paths, treeId } from "../store/layout.ts";

/** How far above a folder outside git borg looks for one that it already knows. */
const FOLDER_REACH = 2;

export interface Worktree {
  root: string;
  git: boolean;
  tree: string;
}

function ancestors(dir: string): string[] {
  const found: string[] = [];
  for (let folder = dir; folder.length > 1; folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/"))))
    found.push(folder);
  found.push("/");
  return found;
}

/** The root of the git worktree that a directory lies in, found without git. */
export function findCheckout(dir: string, exists: (path: string) => boolean): string | undefined {
  for (const root of ancestors(dir)) {
    // A stray, empty `.git` folder makes no repository; in a linked worktree `.git` is a file.
    if (exists(`${root}/.git`) && (exists(`${root}/.git/HEAD`) || !exists(`${root}/.git/.`))) return root;
  }
  return undefined;
}

/** Outside git, a folder stands for a worktree. */
export function findWorktree(dir: string, store: string, exists: (path: string) => boolean): Worktree {
  const checkout = findCheckout(dir, exists);
  if (checkout) return { root: checkout, git: true, tree: treeId(checkout) };

  const known = ancestors(dir)
    .slice(0, FOLDER_REACH + 1)
    .filter((root) => root === dir || (root !== process.env.HOME && root.lastIndexOf("/") > 0))
    .find((root) => exists(paths.open(store, treeId(root))) || exists(paths.memory(store, folderId(root))));
  return { root: known ?? dir, git: false, tree: treeId(known ?? dir) };
}
