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

export function isGitRoot(folder: string, exists: (path: string) => boolean): boolean {
  // A stray, empty `.git` folder makes no repository; in a linked worktree `.git` is a file.
  return exists(`${folder}/.git`) && (exists(`${folder}/.git/HEAD`) || !exists(`${folder}/.git/.`));
}

/** The root of the git worktree or Jujutsu workspace that a directory lies in, found without either. */
export function findCheckout(dir: string, exists: (path: string) => boolean): string | undefined {
  return ancestors(dir).find((root) => isGitRoot(root, exists) || exists(`${root}/.jj/repo`));
}

/** Outside git, a folder stands for a worktree. */
export function findWorktree(dir: string, store: string, exists: (path: string) => boolean): Worktree {
  const checkout = findCheckout(dir, exists);
  if (checkout) return { root: checkout, git: isGitRoot(checkout, exists), tree: treeId(checkout) };

  const known = ancestors(dir)
    .slice(0, FOLDER_REACH + 1)
    .filter((root) => root === dir || (root !== process.env.HOME && root.lastIndexOf("/") > 0))
    .find((root) => exists(paths.open(store, treeId(root))) || exists(paths.memory(store, folderId(root))));
  return { root: known ?? dir, git: false, tree: treeId(known ?? dir) };
}
