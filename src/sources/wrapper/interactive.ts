import { BARE_SHELL_STARTS, EDITORS, PROMPT_MODULES, PROMPT_SCRIPTS, SHELL_STARTERS } from "../../packs/interactive.ts";
import type { PlainFiles } from "../../process/child.ts";
import { lists } from "../../support/word-list.ts";

const SHELLS = "sh bash zsh fish dash ksh";
const SHELL_VALUE_FLAGS = "-o +o -O +O --rcfile --init-file -C --init-command";
const SCRIPT_READ = 64 * 1024;

export function programOf(word = ""): string {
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
function startsInteractive(argv: string[]): boolean {
  const program = programOf(argv[0]);
  if (lists(EDITORS, program) || opensPrompt(argv)) return true;
  if (lists(SHELLS, program)) return onlyFlags(argv.slice(1));
  if (!lists(SHELL_STARTERS, program)) return false;
  const shell = argv.findIndex((word) => word === "shell" || lists(SHELLS, programOf(word)));
  return shell > 0 ? onlyFlags(argv.slice(shell + 1)) : BARE_SHELL_STARTS.includes(argv.join(" "));
}

/** Whether a line of a shell script leaves a person at another shell's prompt: `exec "$SHELL" -l`. */
function endsInShell(line: string): boolean {
  const words = line
    .trim()
    .replace(/["']?\$\{?SHELL\b\S*/, "sh")
    .replace(/<\(.*\)/, "file")
    .split(/\s+/);
  const command = words.slice(words.findIndex((word) => word !== "exec" && !word.includes("=")));
  return !line.trimStart().startsWith("#") && !lists(EDITORS, programOf(command[0])) && startsInteractive(command);
}

/** Whether a command, or the shell script that it names, is one that a person works in. */
export function isInteractive(argv: string[], { read }: PlainFiles): boolean {
  if (startsInteractive(argv)) return true;
  const isGiven = lists(SHELLS, programOf(argv[0]));
  const path = isGiven ? argv.slice(1).find((word) => !word.startsWith("-")) : argv[0];
  const bytes = path && (isGiven || path.includes("/")) ? read(path, SCRIPT_READ) : undefined;
  const lines = bytes ? new TextDecoder().decode(bytes).split("\n") : [];
  const isShellScript = isGiven || /^#!.*sh\b/.test(lines[0] ?? "");
  return isShellScript && lines.some((line) => /sh\b|shell/i.test(line) && endsInShell(line));
}
