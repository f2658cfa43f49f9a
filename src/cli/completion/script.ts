import type { ShellName } from "../../sources/shell/shell.ts";
import { SHELLS } from "../../sources/shell/shells.ts";
import type { Command } from "../command.ts";
import { grammars } from "./grammar.ts";

/** A shell's completions for the program under this name. */
export function completionScript(shell: ShellName, table: Command[], program: string): string {
  return SHELLS[shell].completions(program, grammars(table, program));
}
