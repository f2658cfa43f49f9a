import { NAME } from "../../support/name.ts";
import { holdsCommands } from "./history-match.ts";
import type { Notes } from "./notes.ts";

// What a wrapper can tell from its notes before it loads the shell parser, which most runs do without.

/** bash wraps a program before it knows the line. A `borg run` that is typed out is observed on any. */
export async function isOnPrivateLine(notes: Notes): Promise<boolean> {
  const { running, program } = notes;
  if (!running || program === NAME) return false;
  if (running.entered || holdsCommands(running.text, running.commands)) return /^\s/.test(running.text);
  return (await import("./typed-line.ts")).isPrivate(running, notes);
}

/** Whether an earlier line, or an earlier command of this one, may be a step. */
export function hasNews({ ended, running }: Notes): boolean {
  return (
    ended.some(({ end }) => end !== undefined) ||
    /[;&|\n]/.test(running?.text ?? "") ||
    running?.commands[0] !== running?.commands[1]
  );
}
