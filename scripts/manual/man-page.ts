import type { Command } from "../../src/cli/command.ts";
import { flagText, PITCH, VARIABLES } from "../../src/cli/help.ts";
import { usageOf } from "../../src/cli/parse-call.ts";
import { GROUPS } from "../../src/cli/table.ts";
import { descriptionOf, flagHelp, STATUSES } from "./wording.ts";

const FILES: [path: string, meaning: string][] = [
  ["$XDG_CONFIG_HOME/borg-scars/config.jsonc", "Your settings"],
  [".borg/config.jsonc", "A repository's settings"],
  [".borg/scars.jsonl", "The records that a repository shares"],
];

/** roff would set hyphens and quotes typographically, and a command could no longer be pasted. */
function escaped(text: string): string {
  const plain = text.replaceAll("\\", "\\e").replaceAll("-", "\\-").replaceAll("'", "\\(aq").replace(/^\./, "\\&.");
  return plain.replace(
    /[^ -~]/gu,
    (char) => `\\[u${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`,
  );
}

function prose(text: string): string {
  return escaped(text).replace(/`([^`]+)`/g, "\\fB$1\\fR");
}

function tagged([tag, text]: [string, string]): string[] {
  return [".TP", `\\fB${escaped(tag)}\\fR`, prose(text)];
}

function commandLines(command: Command): string[] {
  return [
    ".PP",
    usageOf(command)
      .map((form) => `\\fB${escaped(form)}\\fR`)
      .join("\n.br\n"),
    ".RS",
    prose(descriptionOf(command)),
    ...command.flags.flatMap((flag) => tagged([flagText(flag), flagHelp(flag)])),
    ...(command.examples.length > 0 ? [".PP", ".EX", ...command.examples.map(escaped), ".EE"] : []),
    ".RE",
  ];
}

/** borg(1). It has no date or version, so that it changes only with the table. */
export function manPage(): string {
  const groups = GROUPS.filter(({ commands }) => commands.length > 0);
  return [
    '.\\" Written by scripts/generate.ts from the command table.',
    '.TH BORG 1 "" borg-scars',
    ".nh",
    ".ad l",
    ".SH NAME",
    `borg \\- ${PITCH}`,
    ".SH SYNOPSIS",
    prose("`borg run --` COMMAND..."),
    ".br",
    prose("`borg` COMMAND [`--help`] [ARGUMENT...]"),
    ".SH COMMANDS",
    ...groups.flatMap(({ title, commands }) => [`.SS ${escaped(title)}`, ...commands.flatMap(commandLines)]),
    ".SH EXIT STATUS",
    prose(STATUSES),
    ".SH ENVIRONMENT",
    ...VARIABLES.flatMap(tagged),
    ".SH FILES",
    ...FILES.flatMap(tagged),
  ].join("\n");
}
