import { baseName } from "./base-name.ts";
import { handedPrograms } from "./handed-programs.ts";

/** True in the compiled binary, false when Bun or Deno runs the source. */
export const COMPILED = typeof Bun !== "undefined" && Bun.isStandaloneExecutable;

const handed = handedPrograms();
const started = handed?.file === undefined ? process.argv0 : handed.ownName;
const invoked = COMPILED ? baseName(started) : "borg";

/** What the user calls this program. Beside BorgBackup, it is installed under another name. */
export const NAME = invoked === "borg" || /^\w[\w.-]*$/.test(invoked) ? invoked : "borg";

/** How every line that borg adds to a command's output starts. */
export const MARK = `↳ ${NAME} `;

export function isBorg(program: string): boolean {
  return program === NAME || program === "borg";
}

/** A text that speaks of `borg`, in the name that the program has here. */
export function renamed(text: string, name = NAME): string {
  return text.replace(/(?<![\w./-])borg(?= |`|'s|$)/g, name);
}
