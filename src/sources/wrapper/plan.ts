import { isIgnored } from "../../command/ignored.ts";
import type { Job } from "../../command/job.ts";
import { BARE_SHELL_STARTS, EDITORS, PROMPT_MODULES, PROMPT_SCRIPTS, SHELL_STARTERS } from "../../packs/interactive.ts";
import { LOOKS } from "../../packs/system/looks.ts";
import type { Runner } from "../../process/child.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Settings } from "../../settings/settings.ts";
import { paths, storeHome } from "../../store/layout.ts";
import { launcherWords, mayRetire } from "../../store/plain-pass.ts";
import { NAME } from "../../support/name.ts";
import { isOn } from "../../support/switches.ts";
import { lists } from "../../support/word-list.ts";
import { findWorktree, type Worktree } from "../../workspace/worktree.ts";

/** A command to run, as arguments or as a shell string. */
export type WrapRequest = { quiet: boolean } & ({ argv: string[] } | { script: string });

const SHELLS = "sh bash zsh fish dash ksh";
const SHELL_VALUE_FLAGS = "-o +o -O +O --rcfile --init-file -C --init-command";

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

function programOf(word = ""): string {
  return word.slice(word.lastIndexOf("/") + 1);
}

/** Whether a shell with these arguments has neither a script nor a string to run. */
function onlyFlags(words: string[]): boolean {
  return words.every(
    (word, at) => lists(SHELL_VALUE_FLAGS, words[at - 1] ?? "") || /^(?!--command|-[a-z]*c)[-+]/.test(word),
  );
}

function opensPrompt(argv: string[]): boolean {
  if (argv[1] === "-m") return lists(PROMPT_MODULES, argv[2] ?? "");
  const script = argv[argv.length - 2] ?? argv[0] ?? "";
  const isScript = script.includes("/") || script.includes(".");
  return isScript && argv.length <= 3 && lists(PROMPT_SCRIPTS, programOf(argv[argv.length - 1]).split(".")[0] ?? "");
}

/** A shell takes stderr's terminal for its own, and has no job control on a stand-in. */
function isInteractive(argv: string[]): boolean {
  const program = programOf(argv[0]);
  if (lists(EDITORS, program) || opensPrompt(argv)) return true;
  if (lists(SHELLS, program)) return onlyFlags(argv.slice(1));
  if (!lists(SHELL_STARTERS, program)) return false;
  const shell = argv.findIndex((word) => word === "shell" || lists(SHELLS, programOf(word)));
  return shell > 0 ? onlyFlags(argv.slice(shell + 1)) : BARE_SHELL_STARTS.includes(argv.join(" "));
}

function mayHoldScript(argv: string[]): boolean {
  const flag = argv[argv.length - 2] ?? "";
  return flag.startsWith("-") && flag.endsWith("c");
}

/** How to observe a command, or why it is only to be run. */
export async function planFor(argv: string[], request: WrapRequest, runner: Runner): Promise<Plan | string> {
  if (isOn("BORG_DISABLE")) return "BORG_DISABLE is set";
  const store = storeHome(process.env);
  if (!store) return "there is no store: neither BORG_HOME nor HOME is set";
  if (isInteractive(argv) && runner.isTerminal(0)) return "it is interactive";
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
  const plain = known && !open && !mayRetire(jobs ? launcherWords(jobs) : argv, store, worktree.root, files);
  const mayOnlyLook = !plain && (!!jobs || lists(`git ${LOOKS}`, programOf(argv[0])));
  return { argv, jobs, cwd, store, worktree, settings, quiet, open, plain, mayOnlyLook };
}
