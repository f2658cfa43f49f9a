import { NAME, renamed } from "../support/name.ts";
import type { Command, Flag } from "./command.ts";
import { paint } from "./output.ts";
import { usageOf } from "./parse-call.ts";
import { GROUPS } from "./table.ts";

const WIDTH = 80;

export const PITCH = "runs a command and, when it fails, says how that error was fixed before";

export const VARIABLES: [name: string, meaning: string][] = [
  ["BORG_HOME", "The store (default: $XDG_DATA_HOME/borg-scars)"],
  ["BORG_SESSION_ID", "The session (default: the agent's, else the terminal's)"],
  ["BORG_QUIET=1", "Learn, but print nothing"],
  ["BORG_DISABLE=1", "Only run the command"],
  ["BORG_EXPLAIN=1", "Say on stderr why a run did or did not recall or learn"],
  ["NO_COLOR", "Never use colour"],
];

export function flagText({ name, short, value }: Flag): string {
  return [short && `-${short}`, name && `--${name}`].filter(Boolean).join(", ") + (value ? ` ${value}` : "");
}

function wrapped(text: string): string {
  return text.replace(new RegExp(`(.{1,${WIDTH}})(?: |$)`, "g"), "$1\n").trimEnd();
}

function rows(pairs: [string, string][], width = Math.max(...pairs.map(([left]) => left.length))): string[] {
  return pairs.map(([left, right]) => `${left.padEnd(width)}  ${renamed(right)}`);
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [[paint("bold", title), ...lines.map((line) => `  ${line}`)].join("\n")] : [];
}

export function overview(): string {
  const width = Math.max(...GROUPS.flatMap(({ commands }) => commands.map(({ name }) => name.length)));
  const listed = (commands: Command[]): string[] =>
    rows(
      commands.map(({ name, summary }) => [name, summary]),
      width,
    );
  return [
    `${NAME} ${PITCH}.`,
    ...section("Usage", [`${NAME} run -- pytest tests`, `${NAME} COMMAND --help`, `${NAME} --version`]),
    ...GROUPS.flatMap(({ title, commands }) => section(title, listed(commands))),
    ...section("Environment", rows(VARIABLES)),
  ].join("\n\n");
}

export function commandHelp(command: Command): string {
  const { summary, about, flags, examples } = command;
  const explained = flags.map((flag): [string, string] => [
    flagText(flag),
    flag.help + (flag.choices ? ` (${flag.choices.join(", ")})` : ""),
  ]);
  return [
    wrapped(renamed(`${summary}.${about ? ` ${about}` : ""}`)),
    ...section("Usage", usageOf(command)),
    ...section("Flags", rows(explained)),
    ...section(
      "Examples",
      examples.map((example) => renamed(example)),
    ),
  ].join("\n\n");
}
