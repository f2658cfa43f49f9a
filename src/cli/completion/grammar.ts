import type { Grammar, Offer, Option } from "../../sources/shell/grammar.ts";
import { renamed } from "../../support/name.ts";
import type { Command, Flag } from "../command.ts";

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

export function grammars(table: Command[], program: string): Grammar[] {
  const operands = [table.map(({ name }) => name)];
  const help = { name: "help", summary: "Show a command's help", options: [], operands, repeats: false };
  return [...table.map((command) => grammarOf(command, program)), help];
}
