import { completionScript } from "../../shell/completion/script.ts";
import type { Shell } from "../../shell/dialect.ts";
import { NAME } from "../../text/name.ts";
import type { Call } from "../command.ts";
import { print } from "../output.ts";

export default async function completions({ operands, flags }: Call): Promise<number> {
  const shell = operands[0] as Shell;
  print(
    flags.ids ? await (await import("../../shell/completion/ids.ts")).idLines(shell) : completionScript(shell, NAME),
  );
  return 0;
}
