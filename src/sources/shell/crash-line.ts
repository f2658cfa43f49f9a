import { constants } from "node:os";
import { quote } from "../../command/quote.ts";
import { printable } from "../../support/printable.ts";
import type { ShellName } from "./shell.ts";

type Words = Partial<Record<NodeJS.Signals, string>>;

const ZSH: Words = {
  SIGQUIT: "quit",
  SIGILL: "illegal hardware instruction",
  SIGTRAP: "trace trap",
  SIGABRT: "abort",
  SIGBUS: "bus error",
  SIGFPE: "floating point exception",
  SIGKILL: "killed",
  SIGSEGV: "segmentation fault",
  SIGTERM: "terminated",
  SIGXCPU: "cpu limit exceeded",
  SIGXFSZ: "file size limit exceeded",
};

/** fish still reports a fault of the program's own, such as SIGSEGV. */
const FISH: Words = {
  SIGHUP: "Terminal hung up",
  SIGQUIT: "Quit request from job control with core dump (^\\)",
  SIGKILL: "Forced quit",
  SIGTERM: "Polite quit request",
  SIGXCPU: "CPU time limit exceeded",
  SIGXFSZ: "File size limit exceeded",
};

/** What a shell says of a command that a signal killed, and leaves out when a function started it. */
export function crashLine(shell: ShellName, signal: number, argv: string[]): string {
  const isIt = ([name]: [string, string]): boolean => constants.signals[name as NodeJS.Signals] === signal;
  const [name, words] = Object.entries(shell === "fish" ? FISH : ZSH).find(isIt) ?? [];
  const command = printable(argv.map(quote).join(" "), 200);
  if (!words) return "";
  return shell === "fish"
    ? `fish: '${command}' terminated by signal ${name} (${words})\n`
    : `zsh: ${words}  ${command}\n`;
}
