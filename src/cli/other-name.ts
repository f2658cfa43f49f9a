import { realpathSync } from "node:fs";

/**
 * The program that borg was started as, unless that name leads to borg, as a link named `borg-scars` does.
 * A shell that has lost its variables, as in `exec -c make`, still starts borg for `make`.
 */
export function otherProgram(name: string): string | undefined {
  const file = Bun.which(name);
  return file && realpathSync(file) !== realpathSync(process.execPath) ? file : undefined;
}
