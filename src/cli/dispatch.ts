import { quote } from "../command/quote.ts";
import { NAME } from "../support/name.ts";
import { nearest } from "../support/nearest.ts";
import { printable } from "../support/printable.ts";
import { explanationOf, Misuse, Refusal } from "../support/refusal.ts";
import type { Command } from "./command.ts";
import { print, warn } from "./output.ts";
import { COMMANDS } from "./table.ts";

const HELP = ["--help", "-h"];

function unknownCommand(words: string[]): Misuse {
  const [word = ""] = words;
  if (word.startsWith("-") && word !== "--")
    return new Misuse(`unknown flag ${word}; \`${NAME} --help\` lists the commands`);
  const meant = nearest(
    word,
    COMMANDS.map(({ name }) => name),
  );
  const wrapped = `\`${NAME} run -- ${printable((word === "--" ? words.slice(1) : words).map(quote).join(" "), 200)}\``;
  const guess = meant ? `did you mean \`${NAME} ${meant}\`? To` : "to";
  return new Misuse(
    `"${printable(word, 40)}" is not one of ${NAME}'s commands; ${guess} run a program, use ${wrapped}`,
  );
}

function commandIn(words: string[]): Command {
  const command = COMMANDS.find(({ name }) => name === words[0]);
  if (!command) throw unknownCommand(words);
  return command;
}

async function help(command?: Command): Promise<number> {
  const { commandHelp, overview } = await import("./help.ts");
  print(command ? commandHelp(command) : overview());
  return 0;
}

async function carryOut(words: string[]): Promise<number> {
  const [first, ...rest] = words;
  if (first === undefined || HELP.includes(first)) return help();
  if (first === "help") return help(rest.length > 0 ? commandIn(rest) : undefined);
  if (first === "--version" || first === "-V") {
    print(`${NAME} ${(await import("./version.ts")).VERSION}`);
    return 0;
  }
  const command = commandIn(words);
  const own = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  if (own.some((word) => HELP.includes(word))) return help(command);
  const call = command.raw ? { operands: rest, flags: {} } : (await import("./parse-call.ts")).parseCall(command, rest);
  return (await command.load()).default(call, COMMANDS);
}

/** Runs any command but a well-formed `run`, and returns its status. Every error leaves through here. */
export async function dispatch(words: string[]): Promise<number> {
  try {
    return await carryOut(words);
  } catch (fault) {
    warn(explanationOf(fault));
    return fault instanceof Refusal ? fault.status : 1;
  }
}
