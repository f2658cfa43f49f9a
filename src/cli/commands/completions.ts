import type { ShellName } from "../../sources/shell/shell.ts";
import { NAME } from "../../support/name.ts";
import type { Call, Command } from "../command.ts";
import { completionScript } from "../completion/script.ts";
import { print } from "../output.ts";

export default async function completions({ operands, flags }: Call, table: Command[]): Promise<number> {
  const shell = operands[0] as ShellName;
  print(flags.ids ? await (await import("../completion/ids.ts")).idLines(shell) : completionScript(shell, table, NAME));
  return 0;
}
