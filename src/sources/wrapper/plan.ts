import { isIgnored } from "../../command/ignored.ts";
import type { Job } from "../../command/job.ts";
import { LOOKS } from "../../packs/system/looks.ts";
import type { Runner } from "../../process/child.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Settings } from "../../settings/settings.ts";
import { mayEndHabit } from "../../store/guide/watched.ts";
import { paths, storeHome } from "../../store/layout.ts";
import { launcherWords, mayRetire } from "../../store/plain-pass.ts";
import { baseName } from "../../support/base-name.ts";
import { NAME } from "../../support/name.ts";
import { isOn } from "../../support/switches.ts";
import { lists } from "../../support/word-list.ts";
import { findWorktree, type Worktree } from "../../workspace/worktree.ts";

/** A command to run, as arguments or as a shell string. */
export type WrapRequest = {
  quiet: boolean;
  /** The program's file, where a shell has already looked it up. */
  file?: string;
  bare?: boolean;
} & ({ argv: string[] } | { script: string });

/** What borg knows about a command before it runs. */
export interface Plan {
  argv: string[];
  /** Most passes teach nothing, so the command is only parsed beforehand where that makes a difference. */
  jobs: Job[] | undefined;
  cwd: string;
  store: string;
  worktree: Worktree;
  settings: Settings;
  quiet: boolean;
  /** A failure is open in this worktree. */
  open: boolean;
  /** It is worth parsing by itself, which is quicker than observing it. */
  mayOnlyLook: boolean;
  /** As things stand, status 0 would teach nothing. */
  plain: boolean;
}

export function argvOf(request: WrapRequest, { files }: Runner): string[] {
  if ("argv" in request) return request.argv;
  const hasBash = (process.env.PATH ?? "").split(":").some((folder) => files.exists(`${folder}/bash`));
  return [hasBash ? "bash" : "/bin/sh", "-c", request.script];
}

function mayHoldScript(argv: string[]): boolean {
  const flag = argv[argv.length - 2] ?? "";
  return flag.startsWith("-") && flag.endsWith("c");
}

/** How to observe a command, or why it is only to be run. */
export async function planFor(argv: string[], request: WrapRequest, runner: Runner): Promise<Plan | string> {
  if (isOn("BORG_DISABLE")) return "BORG_DISABLE is set";
  if (request.bare) return "the shell's set-up did not hand it over";
  const store = storeHome(process.env);
  if (!store) return "there is no store: neither BORG_HOME nor HOME is set";
  const cwd = process.cwd();
  const { files } = runner;
  const parse = async () => (await import("./jobs.ts")).ownJobs(argv);

  let parsed = mayHoldScript(argv) ? await parse() : undefined;
  const dir = parsed?.main?.cd ? (await import("../../workspace/locate.ts")).directoryOf(parsed.main, cwd) : cwd;
  const worktree = findWorktree(dir, store, files.exists);
  const { settings, problems } = await loadSettings(worktree.root, files.read);
  const open = files.exists(paths.open(store, worktree.tree));
  if (settings.ignore.length > 0) parsed ??= await parse();
  const { jobs, main } = parsed ?? {};
  if (jobs && !main) return "it runs nothing but the shell's builtins or another borg";

  const quiet = request.quiet || settings.quiet || isOn("BORG_QUIET");
  if (problems[0] && !quiet) runner.warn(`${NAME}: ${problems[0]}\n`);
  if (main && isIgnored(main, settings.ignore)) return "the settings say to ignore it";
  const known = jobs?.every(({ status }) => status === "known") ?? true;
  const mayTeach = (): boolean =>
    mayRetire(jobs ? launcherWords(jobs) : argv, store, worktree.root, files) ||
    mayEndHabit(jobs ?? argv, store, worktree.tree, files);
  const plain = known && !open && !mayTeach();
  const mayOnlyLook = !plain && (!!jobs || lists(`git ${LOOKS}`, baseName(argv[0] ?? "")));
  return { argv, jobs, cwd, store, worktree, settings, quiet, open, plain, mayOnlyLook };
}
