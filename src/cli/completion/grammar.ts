import { renamed } from "../../support/name.ts";
import type { Command, Flag } from "../command.ts";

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

const FLAG_IN_USAGE = /\[-[^\]]*\]|(?:^| )-\S+/g;
const CHOICES = /^[a-z-]+(?:\|[a-z-]+)+$/;

function optionOf({ name, short, value, choices, help }: Flag, program: string): Option {
  const spellings = [name && `--${name}`, short && `-${short}`].flatMap((spelling) => spelling || []);
  const offer = choices ?? (value === "FILE" ? "file" : "nothing");
  return { spellings, help: renamed(help, program), ...(value ? { value: offer } : {}) };
}

/** The table says what completes a first operand. The usage line shows the choices for later ones. */
function grammarOf({ name, summary, flags, operands, usage: [usage = ""] }: Command, program: string): Grammar {
  const words = usage.replace(FLAG_IN_USAGE, "").match(/[^\s[\]]+/g) ?? [];
  const later = words.slice(1).map((word): Offer => (CHOICES.test(word) ? word.split("|") : "nothing"));
  return {
    name,
    summary: renamed(summary, program),
    options: [...flags, { name: "help", help: "Show the help" }].map((flag) => optionOf(flag, program)),
    operands: operands.most === 0 ? [] : [operands.complete ?? "nothing", ...later],
    repeats: operands.most > Math.max(words.length, 1),
  };
}

export const OWN_OPTIONS: Option[] = [
  { spellings: ["--help"], help: "List the commands" },
  { spellings: ["--version"], help: "Print the version" },
];

export function grammars(table: Command[], program: string): Grammar[] {
  const operands = [table.map(({ name }) => name)];
  const help = { name: "help", summary: "Show a command's help", options: [], operands, repeats: false };
  return [...table.map((command) => grammarOf(command, program)), help];
}

/** The name of a completion function, which must not be BorgBackup's when the program has another name. */
export function functionName(program: string): string {
  return `_${program.replace(/\W/g, "_")}`;
}
