import type { Grammar } from "./grammar.ts";

export const SHELL_NAMES = ["bash", "zsh", "fish"] as const;

export type ShellName = (typeof SHELL_NAMES)[number];

/** Where a shell's set-up is loaded from, and by what line. */
export interface RcFiles {
  /** Its start-up files, the usual one first. */
  paths(env: NodeJS.ProcessEnv): string[];
  /** Loads the set-up. `program` is quoted already. */
  initLine(program: string): string;
  /** One line that runs `command` if `test` passes. */
  guarded(test: string, command: string): string;
}

/** What a shell must give. Each has a folder, and a row in shells.ts. */
export interface Shell {
  /** The set-up's code, which observes commands and binds the key. */
  scripts: string[];
  rc: RcFiles;
  /** A word as the shell must be given it. Always quoted: each shell has special characters of its own. */
  literal(word: string): string;
  /** Sets a global variable, which is not exported, to a literal. */
  assignment(name: string, literal: string): string;
  completions(program: string, commands: Grammar[]): string;
  /** Code that fetches the completions at the first Tab, so that a new shell need not read them. */
  completionLoader(program: string): string;
}
