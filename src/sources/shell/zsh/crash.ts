import { constants } from "node:os";
import { quote } from "../../../command/quote.ts";
import { printable } from "../../../support/printable.ts";

const WORDS: Partial<Record<NodeJS.Signals, string>> = {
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

/** What zsh says of a command that a signal killed, and leaves out when a function started it. */
export function zshCrashLine(signal: number, argv: string[]): string {
  const [, words] = Object.entries(WORDS).find(([name]) => constants.signals[name as NodeJS.Signals] === signal) ?? [];
  return words ? `zsh: ${words}  ${printable(argv.map(quote).join(" "), 200)}\n` : "";
}
