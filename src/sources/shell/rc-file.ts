import { quote } from "../../command/quote.ts";
import { readIfPresent } from "../../support/files.ts";
import { NAME } from "../../support/name.ts";
import { readUserFile, removeUserFile, writeUserFile } from "../../support/user-file.ts";
import { defaultShell, type Start, startUpVariables } from "./new-shell.ts";
import { SHELL_NAMES, type ShellName } from "./shell.ts";
import { SHELLS } from "./shells.ts";

/** Ends the line that `setup` adds, and says what else it made, so that removal is exact. */
const OWN_LINE = /^.* # added by \S+ setup(, with this file|, after a last line with no end)?\r?\n?/m;

/** The start-up file that this shell reads. */
export function rcFileOf(start: Start): string {
  return SHELLS[start.name].rc.readBy(start.login, startUpVariables(start));
}

/** Whether a line of the file, other than a comment, holds all these texts. */
export function mentions(path: string, ...texts: string[]): boolean {
  const lines = readIfPresent(path)?.toString().split("\n") ?? [];
  return lines.some((line) => !line.trim().startsWith("#") && texts.every((text) => line.includes(text)));
}

export function hasInitLine(path: string, shell: ShellName): boolean {
  return mentions(path, NAME, ` init ${shell}`);
}

export function initLine(shell: string, program = NAME): string {
  return SHELLS[shell as ShellName].rc.initLine(quote(program));
}

/** The line does nothing once the program is gone. */
export function addInitLine(path: string, shell: ShellName, program: string): void {
  const { rc } = SHELLS[shell];
  const file = readUserFile(path);
  const isOpen = !!file.text && !file.text.endsWith("\n");
  const also = file.text === undefined ? ", with this file" : isOpen ? ", after a last line with no end" : "";
  const tests = [rc.conditionIn?.(path) ?? [], `command -v ${quote(program)} >/dev/null`].flat();
  const line = rc.guarded(tests.join(" && "), initLine(shell, program));
  writeUserFile(file, `${file.text ?? ""}${isOpen ? "\n" : ""}${line} # added by ${NAME} setup${also}\n`);
}

/** The start-up files, of any shell, that hold a line of `setup`'s. */
export function filesWithInitLine(): string[] {
  const own = defaultShell();
  const files = SHELL_NAMES.flatMap((name) =>
    [false, true].flatMap((login) => {
      const program = own?.name === name ? own.program : name;
      return SHELLS[name].rc.paths(startUpVariables({ name, program, login }));
    }),
  );
  return [...new Set(files)].filter((path) => OWN_LINE.test(readIfPresent(path)?.toString() ?? ""));
}

export function removeInitLine(path: string): void {
  const file = readUserFile(path);
  const [line, also] = OWN_LINE.exec(file.text ?? "") ?? [];
  // Another name of the same file came first.
  if (line === undefined) return;
  const rest = (file.text ?? "").replace(line, "");
  if (rest === "" && also?.includes("file")) removeUserFile(file, 0);
  else writeUserFile(file, also?.includes("no end") && file.text?.endsWith(line) ? rest.slice(0, -1) : rest);
}
