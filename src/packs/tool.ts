/**
 * `test`, `lint`, `build` and `package` are the known tools, which have protocols. A `script` is the project's own
 * program, `generic` anyone else's, and a `look` changes nothing that matters to another command.
 */
export type Role = "test" | "lint" | "build" | "package" | "script" | "generic" | "look";

/**
 * What borg knows about a tool. Lists are words separated by spaces. In a list of flags, a trailing `=` marks
 * one that takes a value. A flag in no list changes the tool's work. In `filters`, `forcing` and `idle`, a trailing
 * `*` stands for the rest of a flag, of its value (`-c=core.hooksPath*`) or of an operand (`+*`), in any case.
 */
export interface Tool {
  role: Role;
  /**
   * The name in the shape, when several programs do one job. For a subcommand it is the whole shape; `""` leaves
   * the subcommand out, and `"="` keeps it as typed, where the names in a key would otherwise be aliases.
   */
  as?: string;
  /** `selection` narrows a run, `targets` join the shape, and by default operands are what the work is done on. */
  operands?: "selection" | "targets";
  /** Subcommands, which join the shape. One that is not listed joins it too, as the tool itself. */
  verbs?: Record<string, Verb>;
  /** An unlisted subcommand names a script of the project (`yarn lint`), or a file that `runtime` runs. */
  scripts?: { tests: Tool; files: RegExp; runtime: string };
  /** The subcommand that is meant when none is given. */
  bare?: string;
  /** This subcommand starts another tool, which takes the rest of the words. */
  starts?: string;
  /** Without a flag that matches, it only looks. */
  changesWith?: RegExp;
  /** With one of these flags it builds nothing, and only checks. */
  checksWith?: string;
  manifests?: string;
  climbs?: true;
  reads?: string;
  /** Its flags are words after one dash, so `-race` holds no `-c`. */
  wordFlags?: true;
  /** In a variable, its first flags have no dash. */
  dashless?: true;
  /** Flags that change the work and take a value. */
  work?: string;
  /** Flags that only change what is shown, or how fast. */
  quiet?: string;
  filters?: string;
  forcing?: string;
  idle?: string;
  watch?: string;
  chdir?: string;
}

/** A subcommand: what differs from its tool. Its lists of flags add to the tool's. */
export type Verb = Partial<Tool>;

/** Keys are programs' names, separated by spaces. */
export type Tools = Record<string, Tool>;

/** A program that starts the command which follows its own words. */
export interface Launcher {
  /** The words that start it. */
  words: string;
  /** Its flags that take a value. */
  values?: string;
  /** How many operands of its own precede the command. */
  operands?: number;
  /** The word that ends its own, if it is there. */
  until?: string;
  /** It changes nothing about the work, so adding it is no fix. */
  neutral?: true;
  /** Its set-up defines shell functions, named for other programs, that call it. */
  guard?: true;
}

/** A program that a shell's set-up wraps only when it is given work. */
export interface Client {
  /** Subcommands (`compose:up` for two words) and flags that give it work. `<` is input from a file. */
  work: string;
  /** Its flags that take a value, and may precede a subcommand. */
  values?: string;
  /** Flags with which a person works in it. */
  prompts?: string;
}

export interface Interpreter extends Verb {
  /** Flags that carry the program itself. */
  inline: string;
  /** Modules that only look around when run with `-m`. */
  looks?: string;
  /** The ending of its scripts, which may also be run by their own name. */
  extension?: string;
  /** Flags that make it another tool, as `--test` does. */
  modes?: Record<string, Tool>;
}

/** A plain install or build of the project at hand, which `fix --yes` may run unattended. */
export interface Routine {
  /** The ways to start it, separated by commas. */
  commands: string;
  /** The only words that may follow. A `*` ends a word's start. */
  words?: string;
  /** It only installs, so it may be run in any package of the repository. */
  installs?: true;
  /** It changes the whole machine, unless one of these variables is set or the program lies in the repository. */
  needs?: string;
}

/** What borg knows about one ecosystem's command lines and files. */
export interface Commands {
  tools?: Tools;
  launchers?: Launcher[];
  interpreters?: Record<string, Interpreter>;
  /** Variables that hold flags, and the command that they hold them for. */
  flagVariables?: Record<string, string>;
  /** Variables that differ between any two runs, or only change how things look. */
  incidentalVariables?: string;
  /** Variables that skip the work or a check of it when they are on, and those that do when they are off. */
  forcingVariables?: string;
  checkVariables?: string;
  /** Names that so many errors and commands hold that they link none to another. */
  commonWords?: string;
  /** What a shell's set-up wraps, beside the interpreters. */
  runners?: string;
  clients?: Record<string, Client>;
  /** Programs that open a prompt when they are given no arguments. */
  prompts?: string;
  /** Starts of shapes, separated by commas, whose work the project's own files define. */
  projectDefined?: string;
  routines?(): Routine[];
  /** Where a project keeps its own copies of tools. */
  ownFolders?: string[];
  /** For programs whose names start so, the pattern of what stands right before a password in their arguments. */
  passwords?: Record<string, string>;
  /** Names and endings of files that are plainly source or a project's set-up. */
  sources?: string;
  /** Names of the files that its package manager writes. */
  lockfiles?: string[];
}
