/**
 * A shell's set-up starts borg in a program's place (`hash -p BORG make`), and says in this variable what it would
 * have run. Its lines are borg's name, the shell's soft `ulimit -n`, and then `NAME=FILE` for each program.
 */
export const PROGRAMS = "BORG_PROGRAMS";

export interface HandedPrograms {
  ownName: string;
  /** Bun raises this limit as it starts. */
  openFiles: number | undefined;
  /** The file of the program that borg was started as. Empty if the shell found none. */
  file: string | undefined;
}

export function handedPrograms(): HandedPrograms | undefined {
  const lines = process.env[PROGRAMS]?.split("\n");
  if (!lines) return undefined;
  const ownName = lines[0] ?? "";
  const start = `${process.argv0}=`;
  const line = process.argv0 === ownName ? undefined : lines.find((each) => each.startsWith(start));
  return { ownName, openFiles: Number(lines[1]) || undefined, file: line?.slice(start.length) };
}
