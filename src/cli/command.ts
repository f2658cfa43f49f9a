export interface Flag {
  name: string;
  short?: string;
  /** The name of its value, if it takes one: `N`. */
  value?: string;
  choices?: readonly string[];
  /** It may be given more than once. */
  repeats?: true;
  help: string;
}

export interface Operands {
  least: number;
  most: number;
  /** What a shell offers for the first operand, or for each if they are alike. */
  complete?: "id" | "file" | "command" | readonly string[];
}

/** A parsed command line. */
export interface Call {
  operands: string[];
  flags: Record<string, string | boolean | (string | boolean)[] | undefined>;
}

/** Does a command's work, and returns its exit status. The table is for the commands that describe it. */
export type Action = (call: Call, table: Command[]) => number | Promise<number>;

/** One command. Parsing, help, completions and the man page all come from these. */
export interface Command {
  name: string;
  /** Its forms, without `borg` and its name. */
  usage: string[];
  summary: string;
  about?: string;
  operands: Operands;
  flags: Flag[];
  /** Whole command lines, which call the program `borg`. */
  examples: string[];
  /** Its words reach it as operands, unparsed, and are never refused. */
  raw?: true;
  load(): Promise<{ default: Action }>;
}

/** Commands that the help lists together. */
export interface Group {
  title: string;
  commands: Command[];
}

export const JSON_FLAG: Flag = { name: "json", help: "Print one JSON value" };
export const NO_OPERANDS: Operands = { least: 0, most: 0 };
export const ANY = Number.POSITIVE_INFINITY;
