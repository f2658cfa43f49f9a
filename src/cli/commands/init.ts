import { nodeFiles } from "../../process/node-files.ts";
import { loadSettings } from "../../settings/load.ts";
import { initScript, listsScript } from "../../sources/shell/init-script.ts";
import { programFile } from "../../sources/shell/on-path.ts";
import type { ShellName } from "../../sources/shell/shell.ts";
import { SHELLS } from "../../sources/shell/shells.ts";
import { wrapListOf } from "../../sources/shell/wrap-list.ts";
import { storeHome } from "../../store/layout.ts";
import { COMPILED, NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import type { Call } from "../command.ts";
import { print, warn } from "../output.ts";

/** Where borg was found, rather than where that leads: an upgrade moves the target of a package manager's link. */
function ownPath(): string {
  const found = programFile(COMPILED ? process.argv0 : NAME, process.env.PWD ?? "/");
  if (found || COMPILED) return found ?? process.execPath;
  throw new Refusal(`${NAME} is not on the PATH; install it there, so that the shell can start it`);
}

export default async function init({ operands, flags }: Pick<Call, "operands"> & Partial<Call>): Promise<number> {
  const shell = SHELLS[operands[0] as ShellName];
  // A shell outlives the folder that it starts in, so no repository's settings apply.
  const { settings, problems } = await loadSettings("/dev/null", nodeFiles.read);
  if (problems[0]) warn(problems[0]);
  if (flags?.lists) {
    print(listsScript(shell, wrapListOf(settings)));
    return 0;
  }
  const store = storeHome({ ...process.env, BORG_HOME: "" }) ?? "";
  const script = initScript(shell, { name: NAME, binary: ownPath(), store }, wrapListOf(settings));
  print(`${shell.completionLoader(NAME)}\n${script}`);
  return 0;
}
