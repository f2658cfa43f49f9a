/** What a shell offers for one word. */
export type Offer = "id" | "file" | "command" | "nothing" | readonly string[];

export interface Option {
  /** With their dashes. */
  spellings: string[];
  help: string;
  /** Set if it takes a value. */
  value?: Offer;
}

/** A command as a shell needs to know it. */
export interface Grammar {
  name: string;
  summary: string;
  options: Option[];
  operands: Offer[];
  /** The last operand can be given again. */
  repeats: boolean;
}

export const OWN_OPTIONS: Option[] = [
  { spellings: ["--help"], help: "List the commands" },
  { spellings: ["--version"], help: "Print the version" },
];

/** The name of a completion function, which must not be BorgBackup's when the program has another name. */
export function functionName(program: string): string {
  return `_${program.replace(/\W/g, "_")}`;
}
