import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { quote } from "../../../command/quote.ts";
import { selfCommand } from "../../../process/self.ts";
import { COMPILED, NAME } from "../../../support/name.ts";

/** Some agents refuse a command when its hook fails, as it would once borg is gone. Then fish would skip a `||`. */
const FAIL_SOFT = " 2>/dev/null; true";
const INSTALLED = /^(.+) hook (\w+)(?: \w+)? 2>\/dev\/null(?:;| \|\|) true$/;
const BY_HAND = /^(?:\S*\/)?([\w.-]+) hook (\w+)(?: \w+)?$/;
const FIRST_WORD = /^(?:'[^']*'|\\.|[^\s'])+/;

/** The words that start borg from anywhere. A link is kept as it is: it outlives upgrades, and gives the name. */
export function ownCommand(): string[] {
  if (!COMPILED) return selfCommand();
  const typed = process.argv0.includes("/") ? [resolve(process.argv0)] : [];
  const onPath = (process.env.PATH ?? "").split(":").map((folder) => resolve(folder, NAME));
  const self = realpathSync(process.execPath);
  return [[...typed, ...onPath].find((path) => existsSync(path) && realpathSync(path) === self) ?? self];
}

export function hookLine(command: string[], words: string[]): string {
  return [...command, "hook", ...words].map(quote).join(" ") + FAIL_SOFT;
}

/** Whether a line is borg's hook for an agent, wherever borg was when it was written. */
export function isHookLine(line: string, agent: string): boolean {
  const [, program, named] = BY_HAND.exec(line) ?? [];
  return INSTALLED.exec(line)?.[2] === agent || (named === agent && (program === NAME || program === "borg"));
}

/** The program that a line starts. */
export function programOf(line: string): string {
  return (FIRST_WORD.exec(line)?.[0] ?? "").replace(/'([^']*)'|\\(.)/g, "$1$2");
}
