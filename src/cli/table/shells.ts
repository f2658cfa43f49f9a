import { SHELL_NAMES } from "../../sources/shell/shell.ts";
import { ANY, type Group, type Operands } from "../command.ts";

const ONE_SHELL: Operands = { least: 1, most: 1, complete: SHELL_NAMES };
const PROGRAMS: Operands = { least: 1, most: ANY };

export const shells: Group = {
  title: "Shells",
  commands: [
    {
      name: "init",
      usage: [`[--lists] ${SHELL_NAMES.join("|")}`],
      summary: "Print the set-up that puts a shell's runners, scripts and interpreters behind borg",
      about:
        "Evaluate it in the shell's rc file. It also notes the commands in between, as possible steps of a fix, " +
        "and loads the completions. `borg watch` and `borg unwatch` change what is wrapped.",
      operands: ONE_SHELL,
      flags: [
        { name: "lists", help: "Print only the lists of programs, as an open shell asks for them after `watch`" },
      ],
      examples: ['eval "$(borg init bash)"', 'eval "$(borg init zsh)"', "borg init fish | source"],
      load: () => import("../commands/init.ts"),
    },
    {
      name: "watch",
      usage: ["PROGRAM..."],
      summary: "Observe a program whenever it is typed",
      about:
        "It goes into `wrapAlso` in your settings, or comes out of `wrapNever`. " +
        "That holds from the next line in this shell, and in new shells.",
      operands: PROGRAMS,
      flags: [],
      examples: ["borg watch ansible"],
      load: () => import("../commands/watch.ts"),
    },
    {
      name: "unwatch",
      usage: ["PROGRAM..."],
      summary: "Stop observing a program",
      about: "It undoes `borg watch`. A program that is observed by default goes into `wrapNever`.",
      operands: PROGRAMS,
      flags: [],
      examples: ["borg unwatch node"],
      load: () => import("../commands/unwatch.ts"),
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
