import { basename } from "node:path";
import { quote } from "../../command/quote.ts";
import { readIfPresent } from "../../support/files.ts";
import { NAME } from "../../support/name.ts";
import { readUserFile, removeUserFile, writeUserFile } from "../../support/user-file.ts";
import { SHELL_NAMES, type ShellName } from "./shell.ts";
import { SHELLS } from "./shells.ts";

/** Ends the line that `setup` adds, and says what else it made, so that removal is exact. */
const OWN_LINE = /^.* # added by \S+ setup(, with this file|, after a last line with no end)?\r?\n?/m;

function rcFiles(shell: string, env: NodeJS.ProcessEnv): string[] {
  return Object.hasOwn(SHELLS, shell) ? SHELLS[shell as ShellName].rc.paths(env) : [];
}

export interface UserShell {
  name: string;
  /** Where a line is added. Undefined for a shell that has no set-up. */
  usual: string | undefined;
  /** The file that loads borg. */
  loadedIn: string | undefined;
}

export function userShell(): UserShell {
  const name = basename(process.env.SHELL ?? "");
  const files = process.env.HOME ? rcFiles(name, process.env) : [];
  const loads = (line: string): boolean =>
    line.includes(NAME) && line.includes(` init ${name}`) && !line.trim().startsWith("#");
  return {
    name,
    usual: files[0],
    loadedIn: files.find((path) => readIfPresent(path)?.toString().split("\n").some(loads)),
  };
}

export function initLine(shell: string, program = NAME): string {
  return SHELLS[shell as ShellName].rc.initLine(quote(program));
}

/** The line does nothing once the program is gone. */
export function addInitLine(path: string, shell: string, program: string): void {
  const file = readUserFile(path);
  const isOpen = !!file.text && !file.text.endsWith("\n");
  const also = file.text === undefined ? ", with this file" : isOpen ? ", after a last line with no end" : "";
  const [test, init] = [`command -v ${quote(program)} >/dev/null`, initLine(shell, program)];
  const line = SHELLS[shell as ShellName].rc.guarded(test, init);
  writeUserFile(file, `${file.text ?? ""}${isOpen ? "\n" : ""}${line} # added by ${NAME} setup${also}\n`);
}

/** The start-up files, of any shell, that hold a line of `setup`'s. */
export function filesWithInitLine(): string[] {
  const files = SHELL_NAMES.flatMap((shell) => rcFiles(shell, process.env));
  return files.filter((path) => OWN_LINE.test(readIfPresent(path)?.toString() ?? ""));
}

export function removeInitLine(path: string): void {
  const file = readUserFile(path);
  const [line = "", also] = OWN_LINE.exec(file.text ?? "") ?? [];
  const rest = (file.text ?? "").replace(line, "");
  if (rest === "" && also?.includes("file")) removeUserFile(file, 0);
  else writeUserFile(file, also?.includes("no end") && file.text?.endsWith(line) ? rest.slice(0, -1) : rest);
}
