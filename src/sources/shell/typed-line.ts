import { type AndOr, type PipelineNode, parse } from "unbash";
import { setsEnvironment } from "../../command/step.ts";
import { LOADING } from "../../packs/system/looks.ts";
import { NAME } from "../../support/name.ts";
import { lists } from "../../support/word-list.ts";
import { holdsCommands } from "./history-match.ts";
import type { Note, Notes } from "./notes.ts";

const ALIAS_DEPTH = 5;
const LINE_LIMIT = 1000;

/** A simple command of a line. */
export interface Part {
  /** Its first word as typed, where that is, and its second. */
  name: string;
  at: number;
  verb: string;
  /** Where the pipeline or group that holds it starts, and whether it is the first thing there to run. */
  start: number;
  leads: boolean;
}

type Bare = Pick<Part, "name" | "at" | "verb">;

function commandsIn(node: PipelineNode | AndOr): Bare[] {
  switch (node.type) {
    case "Command":
      return node.name ? [{ name: node.name.text, at: node.name.pos, verb: node.args[0]?.text ?? "" }] : [];
    case "Redirected":
      return commandsIn(node.command);
    case "Subshell":
    case "BraceGroup":
      return node.body.commands.flatMap(({ command }) => commandsIn(command));
    case "AndOr":
    case "Pipeline":
      return node.commands.flatMap(commandsIn);
    default:
      return [];
  }
}

function partsOf(line: string): Part[] {
  return parse(line)
    .commands.flatMap(({ command }) => (command.type === "AndOr" ? command.commands : [command]))
    .flatMap((node) => commandsIn(node).map((bare, nth) => ({ ...bare, start: node.pos, leads: nth === 0 })));
}

function expanded(line: string, aliases: Notes["aliases"], within: string[] = []): string {
  if (aliases.size === 0 || within.length > ALIAS_DEPTH) return line;
  return partsOf(line).reduceRight((text, { name, at }) => {
    const body = within.includes(name) ? undefined : aliases.get(name);
    if (body === undefined) return text;
    return text.slice(0, at) + expanded(body, aliases, [...within, name]) + text.slice(at + name.length);
  }, line);
}

/** A note's line in the syntax of sh, with its aliases expanded. Undefined if bash's history did not have it. */
function spelledOut({ text, entered, commands }: Note, { shell, aliases }: Notes): string | undefined {
  const joined = (_: string, word: string): string => (word === "and" ? " && " : " || ");
  const line = expanded(shell === "fish" ? text.replace(/\s*[;\n]\s*(and|or) /g, joined) : text, aliases);
  // The latest command is not in the text if that was cut, or if an `eval` made it.
  const typed = text.length > LINE_LIMIT || commands[0]?.startsWith("eval ") ? commands.slice(0, 1) : commands;
  return entered || holdsCommands(line, typed) ? line : undefined;
}

/** Whether a line started with a space, or may have. */
export function isPrivate(note: Note, notes: Notes): boolean {
  return spelledOut(note, notes) === undefined ? notes.hides : /^\s/.test(note.text);
}

/** A note's line, to be parsed. Empty if it is private, unknown or too long. */
export function plainLine(note: Note, notes: Notes): string {
  return /^\s/.test(note.text) || note.text.length > LINE_LIMIT ? "" : (spelledOut(note, notes) ?? "");
}

/** The commands of a line that start borg, through a wrapper or typed out. */
export function callsIn(line: string, { wrapped }: Note): Part[] {
  return partsOf(line).filter(({ name, verb }) => {
    const word = name.replace(/^\\/, "");
    return word === NAME ? verb === "run" : wrapped.includes(word);
  });
}

/** What a line runs before one of its commands, as a line of its own. */
export function before(line: string, { start }: Pick<Part, "start">): string {
  return line.slice(0, start).replace(/(?:&&|\|\||;)\s*$/, "");
}

/** Where a line goes on after the pipeline or group that holds one of its commands. */
export function nextAfter(line: string, { start }: Part): Part | undefined {
  return partsOf(line).find((part) => part.start > start);
}

/** The builtins at the end of a line that load variables: all of `set -a; . ./.env; set +a`. */
export function lastSetting(line: string): { start: number; text: string } | undefined {
  const last = parse(line).commands.at(-1);
  const parts = partsOf(line);
  const other = parts.findLastIndex(({ name, at, start }) => at !== start || !lists(`${LOADING} eval`, name));
  // zsh hands over a new line for each `;`.
  const textFrom = (start: number): string =>
    line
      .slice(start, last?.command.end)
      .replace(/(?<![&|\s])\s*\n\s*/g, (gap, at) => (isStart(start + at + gap.length) ? "; " : gap));
  const isStart = (at: number): boolean => parts.some(({ start }) => start === at);
  return parts
    .slice(last?.background ? parts.length : other + 1)
    .map(({ start }) => ({ start, text: textFrom(start) }))
    .find(setsEnvironment);
}
