import type { Grammar } from "./grammar.ts";

export const SHELL_NAMES = ["bash", "zsh", "fish"] as const;

export type ShellName = (typeof SHELL_NAMES)[number];

/** Where a shell's set-up is loaded from, and by what line. */
export interface RcFiles {
  /** The start-up files that may hold the line. */
  paths(env: NodeJS.ProcessEnv): string[];
  /** The file that an interactive shell reads, as a login shell or as another. */
  readBy(login: boolean, env: NodeJS.ProcessEnv): string;
  /** A variable that moves the files, and that the shell may set without exporting it. */
  movedBy?: string;
  /** What must hold before the line runs in this file, if other shells read it too. */
  conditionIn?(path: string): string;
  /** A word for a variable's value, which is empty if it is not set. */
  expansion(name: string): string;
  /** Loads the set-up. `program` is quoted already. */
  initLine(program: string): string;
  /** One line that runs `command` if `test` passes. */
  guarded(test: string, command: string): string;
}

/** What a shell must give. Each has a folder, and a row in shells.ts. */
export interface Shell {
  /** The set-up's code, which observes commands and binds the key. */
  scripts: string[];
  /** More of it, which that code finds in `__borg_deferred` and evaluates when the first command is typed. */
  deferred: string[];
  /** Keeps the user's options from changing how code is read, if any can. */
  enclosed?(code: string): string;
  rc: RcFiles;
  /** A word as the shell must be given it. Always quoted: each shell has special characters of its own. */
  literal(word: string): string;
  /** Sets a global variable, which is not exported, to a literal. */
  assignment(name: string, literal: string): string;
  completions(program: string, commands: Grammar[]): string;
  /** Code that fetches the completions at the first Tab, so that a new shell need not read them. */
  completionLoader(program: string): string;
}
