import { NAME } from "../../support/name.ts";
import { Misuse } from "../../support/refusal.ts";
import type { Call } from "../command.ts";

/** Says what is wrong with a `run` line. A well-formed one goes straight to the wrapper. */
export default function run({ operands }: Call): never {
  const [flag, ...rest] = operands.filter((word) => word !== "--quiet" && word !== "-q");
  if (flag === "-c")
    throw new Misuse(`-c takes one string, not ${rest.length}; quote it: ${NAME} run -c 'make && make test'`);
  const cause = flag && flag !== "--" ? `run has no flag ${flag}` : "run needs a command";
  throw new Misuse(`${cause}; usage: ${NAME} run [--quiet] [--] COMMAND...`);
}
