import type { Role } from "../job.ts";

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
  /** An unlisted subcommand names a script of the project (`yarn lint`). */
  scripts?: true;
  manifests?: string;
  climbs?: true;
  reads?: string;
  /** Its flags are words after one dash, so `-race` holds no `-c`. */
  wordFlags?: true;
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

/** Whether a list of words separated by spaces holds this one. */
export function lists(list: string | undefined, word: string): boolean {
  return list !== undefined && word !== "" && !word.includes(" ") && ` ${list} `.includes(` ${word} `);
}

/** Whether a list has a pattern like `-Wno-error*` that this word fits. */
export function fits(list: string | undefined, word: string): boolean {
  if (!list?.includes("*")) return false;
  const patterns = list.toLowerCase().split(" ");
  return patterns.some((pattern) => pattern.endsWith("*") && word.toLowerCase().startsWith(pattern.slice(0, -1)));
}

/** The entry whose key lists this name. */
export function entryFor<Entry>(table: Record<string, Entry>, name: string): [key: string, Entry] | undefined {
  const key = Object.keys(table).find((names) => lists(names, name));
  return key === undefined ? undefined : [key, table[key] as Entry];
}
