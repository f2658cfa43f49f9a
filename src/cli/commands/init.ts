import { nodeFiles } from "../../process/node-files.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Shell } from "../../sources/shell/dialect.ts";
import { initScript, RUNNERS } from "../../sources/shell/init-script.ts";
import { programFile } from "../../sources/shell/on-path.ts";
import { COMPILED, NAME } from "../../support/name.ts";
import { Refusal } from "../../support/refusal.ts";
import type { Call, Command } from "../command.ts";
import { print, warn } from "../output.ts";

/** Where borg was found, rather than where that leads: an upgrade moves the target of a package manager's link. */
function ownPath(): string {
  const found = programFile(COMPILED ? process.argv0 : NAME, process.env.PWD ?? "/");
  if (found || COMPILED) return found ?? process.execPath;
  throw new Refusal(`${NAME} is not on the PATH; install it there, so that the shell can start it`);
}

/** bash can fetch its completions at the first Tab: status 124 makes it start over with them. */
function completions(shell: Shell, table: Command[]): Promise<string> | string {
  const loader = `eval "$("$__borg_binary" completions bash)"; [[ $(complete -p ${NAME}) == *__borg_complete* ]] || return 124`;
  if (shell === "bash") return `function __borg_complete { ${loader}; }\ncomplete -F __borg_complete ${NAME}`;
  return import("../completion/script.ts").then(({ completionScript }) =>
    completionScript(shell, table, NAME).replace(/^#.*\n/gm, ""),
  );
}

export default async function init({ operands }: Pick<Call, "operands">, table: Command[] = []): Promise<number> {
  const shell = operands[0] as Shell;
  // A shell outlives the folder that it starts in, so no repository's settings apply.
  const { settings, problems } = await loadSettings("/dev/null", nodeFiles.read);
  if (problems[0]) warn(problems[0]);
  const script = initScript(shell, { name: NAME, binary: ownPath(), programs: settings.wrap ?? RUNNERS });
  print(`${script}\n${await completions(shell, table)}`);
  return 0;
}
