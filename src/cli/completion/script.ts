import type { Shell } from "../../sources/shell/dialect.ts";
import type { Command } from "../command.ts";
import { bashCompletion } from "./bash.ts";
import { fishCompletion } from "./fish.ts";
import { type Grammar, grammars } from "./grammar.ts";
import { zshCompletion } from "./zsh.ts";

const WRITERS: Record<Shell, (program: string, commands: Grammar[]) => string> = {
  bash: bashCompletion,
  zsh: zshCompletion,
  fish: fishCompletion,
};

/** A shell's completions for the program under this name. */
export function completionScript(shell: Shell, table: Command[], program: string): string {
  return WRITERS[shell](program, grammars(table, program));
}
