import type { Job } from "../command/job.ts";
import { argvJobs, mainJob } from "../command/parse.ts";
import { lists } from "../command/tools/tool.ts";
import type { Runner } from "../process/child.ts";
import { loadSettings, type Settings } from "../settings/settings.ts";
import { paths, storeHome } from "../store/layout.ts";
import { NAME } from "../text/name.ts";
import { isOn } from "../text/switches.ts";
import { findWorktree, type Worktree } from "../workspace/worktree.ts";

/** A command to run, as arguments or as a shell string. */
export type WrapRequest = { quiet: boolean } & ({ argv: string[] } | { script: string });

/** Programs that people live in for hours. There is nothing to learn from them. */
const HABITATS = "vi vim nvim nano emacs hx micro tmux screen zellij";
const SHELLS = "sh bash zsh fish dash";

/** What borg knows about a command before it runs. */
export interface Plan {
  jobs: Job[];
  cwd: string;
  store: string;
  worktree: Worktree;
  settings: Settings;
  quiet: boolean;
  /** A failure is open in this worktree. */
  open: boolean;
  /** See `EditsQuery`. */
  changedBefore: Record<string, number>;
}

export function argvOf(request: WrapRequest, { files }: Runner): string[] {
  if ("argv" in request) return request.argv;
  const hasBash = (process.env.PATH ?? "").split(":").some((folder) => files.exists(`${folder}/bash`));
  return [hasBash ? "bash" : "/bin/sh", "-c", request.script];
}

/** Whether a job starts with one of these commands, as typed or by its shape. */
export function isIgnored({ shape, text }: Job, ignore: string[]): boolean {
  return ignore.some((start) => [shape, text].some((words) => `${words} `.startsWith(`${start.trim()} `)));
}

function isHabitat({ shape, text }: Job): boolean {
  return lists(HABITATS, shape) || lists(SHELLS, text);
}

/** How to observe a command, or why it is only to be run. */
export async function planFor(argv: string[], request: WrapRequest, runner: Runner): Promise<Plan | string> {
  if (isOn("BORG_DISABLE")) return "BORG_DISABLE is set";
  const store = storeHome(process.env);
  if (!store) return "there is no store: neither BORG_HOME nor HOME is set";
  const cwd = process.cwd();
  const jobs = (await argvJobs(argv)).filter(({ wrapped }) => !wrapped);
  const main = mainJob(jobs);
  if (!main) return "it runs nothing but the shell's builtins or another borg";
  if (isHabitat(main) && runner.isTerminal(0)) return "it is interactive";

  const dir = main.cd ? (await import("../workspace/locate.ts")).directoryOf(main, cwd) : cwd;
  const worktree = findWorktree(dir, store, runner.files.exists);
  const { settings, problems } = await loadSettings(worktree.root, runner.files.read);
  const quiet = request.quiet || settings.quiet || isOn("BORG_QUIET");
  if (problems[0] && !quiet) runner.warn(`${NAME}: ${problems[0]}\n`);
  if (isIgnored(main, settings.ignore)) return "the settings say to ignore it";

  const open = runner.files.exists(paths.open(store, worktree.tree));
  const changedBefore = open ? (await import("../observe/before-run.ts")).changeTimes(main, cwd, worktree, store) : {};
  return { jobs, cwd, store, worktree, settings, quiet, open, changedBefore };
}
