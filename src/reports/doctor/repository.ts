import { existsSync } from "node:fs";
import { nodeFiles } from "../../process/node-files.ts";
import { loadSettings, repositorySettingsPath, userSettingsPath } from "../../settings/load.ts";
import type { Settings } from "../../settings/settings.ts";
import { SharedFile } from "../../store/sharing/shared-file.ts";
import { messageOf } from "../../support/refusal.ts";
import { gitIn } from "../../workspace/git.ts";
import { readStatus } from "../../workspace/status.ts";
import type { Check } from "./check.ts";

const PATIENCE_MS = 20_000;
const PROBLEMS_SHOWN = 5;

function outsideGit(folder: string): { text: string; remedy: string } {
  return existsSync(`${folder}/.jj`)
    ? { text: "this Jujutsu checkout has no .git, so edits are not learned", remedy: "jj git colocation enable" }
    : { text: "this folder is not in git, so edits are not learned", remedy: "git init" };
}

function gitCheck(root: string, inGit: boolean, { gitBudgetMs }: Settings): Check {
  const subject = "git";
  const budget = { leftMs: PATIENCE_MS };
  const git = gitIn(root, budget);
  try {
    const version = git(["--version"]).toString().trim();
    if (!inGit) return { subject, state: "note", ...outsideGit(root) };
    const before = budget.leftMs;
    readStatus(git, root, () => false);
    const ms = Math.ceil(before - budget.leftMs);
    const text = `${version}; status takes ${ms} ms of a budget of ${gitBudgetMs}`;
    const remedy = "ignore generated folders in .gitignore, or raise gitBudgetMs in your settings";
    return ms < gitBudgetMs
      ? { subject, state: "ok", text }
      : { subject, state: "problem", text: `${text}, so edits are not learned`, remedy };
  } catch (fault) {
    const remedy = "install git, and see that `git status` works here";
    return { subject, state: "problem", text: `edits are not learned: ${messageOf(fault)}`, remedy };
  }
}

function sharedChecks(root: string): Check[] {
  const file = new SharedFile(root, { repo: "", patterns: { errors: [], noise: [] }, reader: "", onFault: () => {} });
  const remedy = "mend or remove it; the file holds one JSON record a line";
  return file
    .problems()
    .slice(0, PROBLEMS_SHOWN)
    .map((text) => ({ subject: "shared", state: "problem", text, remedy }));
}

/** The settings, git and the shared file, as they are in one worktree. */
export async function repositoryChecks(root: string, inGit: boolean): Promise<Check[]> {
  const subject = "settings";
  const { settings, problems } = await loadSettings(root, nodeFiles.read);
  const files = [userSettingsPath(process.env), repositorySettingsPath(root)].filter(
    (path) => path && existsSync(path),
  );
  const bad = problems.map(
    (text): Check => ({ subject, state: "problem", text, remedy: "mend the file at that place" }),
  );
  const good: Check = { subject, state: "ok", text: files.join(", ") || "the defaults" };
  return [...(bad.length > 0 ? bad : [good]), gitCheck(root, inGit, settings), ...sharedChecks(root)];
}
