import type { Command, Flag } from "../../src/cli/command.ts";

export const STATUSES =
  "`borg run` exits as its command did. Unless its help says otherwise, any other command exits 0 on success, " +
  "2 on misuse, and 1 on any other error, such as an unknown ID.";

export function descriptionOf({ summary, about }: Command): string {
  return about ? `${summary}. ${about}` : `${summary}.`;
}

export function flagHelp({ help, choices }: Flag): string {
  return choices ? `${help} (${choices.join(", ")})` : help;
}
