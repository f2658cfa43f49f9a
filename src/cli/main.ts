import { LEAD, lead } from "../process/terminal/process-leader.ts";
import { wrap } from "../sources/wrapper/wrap.ts";
import { handedPrograms } from "../support/handed-programs.ts";
import { COMPILED } from "../support/name.ts";
import { parseRun } from "./run-line.ts";

/** Runs a command line, and ends the process. */
export async function main(words: string[]): Promise<never> {
  const { argv0 } = process;
  if (COMPILED && argv0 !== "borg" && !argv0.includes("/")) {
    const file = handedPrograms()?.file;
    if (file !== undefined) return wrap({ quiet: false, argv: [argv0, ...words], file });
    const other = !process.execPath.endsWith(`/${argv0}`) && (await import("./other-name.ts")).otherProgram(argv0);
    if (other) return wrap({ quiet: false, argv: [argv0, ...words], file: other, bare: true });
  }
  // People alias their test runners to `run`, so it loads neither the table nor a parser.
  const request = words[0] === "run" ? parseRun(words.slice(1)) : undefined;
  if (request) return wrap(request);
  if (words[0] === LEAD) lead(words.slice(1));
  // A shell's set-up tells of its lines here. That is no command for people, so it is not in the table.
  if (words.join(" ") === "hook shell") process.exit(await (await import("../sources/shell/report.ts")).report());
  // An agent waits for its hook after every command.
  if (words[0] === "hook" && !words.some((word) => word.startsWith("-")))
    process.exit(await (await import("./commands/hook.ts")).default({ operands: words.slice(1) }));
  // So does every new shell for its set-up.
  if (COMPILED && /^init (?:bash|zsh|fish)$/.test(words.join(" ")))
    process.exit(await (await import("./commands/init.ts")).default({ operands: words.slice(1) }));
  process.exit(await (await import("./dispatch.ts")).dispatch(words));
}
