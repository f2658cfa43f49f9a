import type { Command } from "../../src/cli/command.ts";
import { flagText, VARIABLES } from "../../src/cli/help.ts";
import { usageOf } from "../../src/cli/parse-call.ts";
import { COMMANDS, GROUPS } from "../../src/cli/table.ts";
import { descriptionOf, flagHelp, STATUSES } from "./wording.ts";

function table(titles: string[], rows: string[][]): string[] {
  const body = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = titles.map((title, at) => Math.max(title.length, ...body.map((cells) => cells[at]?.length ?? 0)));
  const line = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`;
  return body.length > 0 ? [[titles, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n")] : [];
}

function fenced(language: string, lines: string[]): string[] {
  return lines.length > 0 ? [[`\`\`\`${language}`, ...lines, "```"].join("\n")] : [];
}

function commandParts(command: Command): string[] {
  const flags = command.flags.map((flag) => [`\`${flagText(flag)}\``, flagHelp(flag)]);
  return [
    `### borg ${command.name}`,
    ...fenced("text", usageOf(command)),
    descriptionOf(command),
    ...table(["Flag", "Meaning"], flags),
    ...fenced("sh", command.examples),
  ];
}

/** The command reference, in Markdown. */
export function reference(): string {
  const index = COMMANDS.map(({ name, summary }) => [`[\`${name}\`](#borg-${name})`, summary]);
  const variables = VARIABLES.map(([name, meaning]) => [`\`${name}\``, meaning]);
  const groups = GROUPS.filter(({ commands }) => commands.length > 0);
  return [
    "<!-- Written by scripts/generate.ts from the command table in src/cli/table/. -->",
    "# Commands",
    `\`borg COMMAND --help\` prints each entry of this page. ${STATUSES}`,
    ...table(["Command", "Does"], index),
    ...groups.flatMap(({ title, commands }) => [`## ${title}`, ...commands.flatMap(commandParts)]),
    "## Environment",
    ...table(["Variable", "Meaning"], variables),
  ].join("\n\n");
}
