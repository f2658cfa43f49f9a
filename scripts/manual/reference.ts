import type { Command } from "../../src/cli/command.ts";
import { flagText, VARIABLES } from "../../src/cli/help.ts";
import { usageOf } from "../../src/cli/parse-call.ts";
import { GROUPS } from "../../src/cli/table.ts";
import { STATUSES } from "./wording.ts";

function row(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

function table(titles: string[], rows: string[][]): string {
  return [row(titles), `|${"---|".repeat(titles.length)}`, ...rows.map(row)].join("\n");
}

function commandRow(command: Command): string[] {
  const usage = usageOf(command);
  const others = command.flags.filter(({ name }) => !usage.join(" ").includes(`-${name}`)).map(flagText);
  return [[...usage, ...others].map((form) => `\`${form}\``).join("<br>"), command.summary];
}

/** The list of commands, in Markdown. */
export function reference(): string {
  const groups = GROUPS.filter(({ commands }) => commands.length > 0);
  return [
    "<!-- Written by scripts/generate.ts from the command table in src/cli/table/. -->",
    "# Commands",
    `\`borg COMMAND --help\` and \`man borg\` explain each flag, with examples. ${STATUSES}`,
    ...groups.flatMap(({ title, commands }) => [`## ${title}`, table(["Command", "Does"], commands.map(commandRow))]),
    "## Environment",
    table(
      ["Variable", "Meaning"],
      VARIABLES.map(([name, meaning]) => [`\`${name}\``, meaning]),
    ),
  ].join("\n\n");
}
