import { SHELL_NAMES } from "../../sources/shell/shell.ts";
import type { Group, Operands } from "../command.ts";

const ONE_SHELL: Operands = { least: 1, most: 1, complete: SHELL_NAMES };

export const shells: Group = {
  title: "Shells",
  commands: [
    {
      name: "init",
      usage: [SHELL_NAMES.join("|")],
      summary: "Print the set-up that puts a shell's runners, scripts and interpreters behind borg",
      about:
        "Evaluate it in the shell's rc file. It also notes the commands in between, as possible steps of a fix, " +
        "and loads the completions. The settings `wrapAlso`, `wrapNever` and `wrap` change what is wrapped.",
      operands: ONE_SHELL,
      flags: [],
      examples: ['eval "$(borg init bash)"', 'eval "$(borg init zsh)"', "borg init fish | source"],
      load: () => import("../commands/init.ts"),
    },
    {
      name: "completions",
      usage: [`[--ids] ${SHELL_NAMES.join("|")}`],
      summary: "Print a shell's completions",
      operands: ONE_SHELL,
      flags: [{ name: "ids", help: "Print this repository's IDs instead, as the completions ask for them" }],
      examples: ['eval "$(borg completions bash)"', "borg completions fish | source"],
      load: () => import("../commands/completions.ts"),
    },
  ],
};
