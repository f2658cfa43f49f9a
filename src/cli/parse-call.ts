import { parseArgs } from "node:util";
import { NAME } from "../support/name.ts";
import { nearest } from "../support/nearest.ts";
import { Misuse } from "../support/refusal.ts";
import type { Call, Command } from "./command.ts";

export function usageOf({ name, usage }: Command): string[] {
  return usage.map((form) => `${NAME} ${name} ${form}`.trim());
}

export function parseCall(command: Command, args: string[]): Call {
  const misuse = (cause: string): Misuse => new Misuse(`${cause}; usage: ${usageOf(command).join(", or ")}`);
  const options = Object.fromEntries(
    command.flags.map(({ name, short, value, repeats }) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), multiple: !!repeats, ...(short ? { short } : {}) },
    ]),
  );
  // Strict parsing would word the errors itself.
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = command.flags.find(({ name }) => name === token.name);
    const meant = flag ? undefined : nearest(token.name, Object.keys(options));
    if (!flag)
      throw misuse(`${command.name} has no flag ${token.rawName}${meant ? ` (did you mean --${meant}?)` : ""}`);
    if (flag.value && token.value === undefined) throw misuse(`${token.rawName} needs a value`);
    if (!flag.value && token.value !== undefined) throw misuse(`${token.rawName} takes no value`);
    if (flag.choices && !flag.choices.includes(token.value ?? ""))
      throw misuse(`${token.rawName} must be one of ${flag.choices.join(", ")}, not "${token.value}"`);
  }
  const { least, most, complete } = command.operands;
  if (positionals.length < least)
    throw misuse(`${command.name} needs ${least === 1 ? "an argument" : "more arguments"}`);
  if (positionals.length > most) throw misuse(`unexpected argument "${positionals[most]}"`);
  const [first] = positionals;
  if (typeof complete === "object" && first !== undefined && !complete.includes(first))
    throw misuse(`"${first}" is not one of ${complete.join(", ")}`);
  return { operands: positionals, flags: values };
}

/** The values of a flag that may be given more than once. */
export function valuesOf({ flags }: Call, name: string): string[] {
  return [flags[name] ?? []].flat().map(String);
}

/** A flag's value as a whole number within bounds, or undefined if it was not given. */
export function wholeNumber({ flags }: Call, name: string, least: number, most: number): number | undefined {
  const given = flags[name];
  if (given === undefined) return undefined;
  const value = /^-?\d+$/.test(String(given)) ? Number(given) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new Misuse(`--${name} must be a whole number from ${least} to ${most}, not "${given}"`);
}
