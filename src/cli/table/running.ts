import { ANY, type Group, JSON_FLAG, NO_OPERANDS } from "../command.ts";

export const running: Group = {
  title: "Run and recall",
  commands: [
    {
      name: "run",
      usage: ["[--quiet] [--] COMMAND...", "[--quiet] -c 'STRING'"],
      summary: "Run a command; recall the fix if it fails, learn one if it passes",
      about:
        "The command's output, terminal, signals and exit status are its own. After a failure that was fixed " +
        "before, one line on stderr says how.",
      operands: { least: 1, most: ANY, complete: "command" },
      flags: [
        { name: "quiet", short: "q", help: "Learn, but print nothing" },
        { name: "", short: "c", value: "STRING", help: "Run a shell string, in bash or else sh" },
      ],
      examples: ["borg run -- pytest tests", "LEDGER_TZ=UTC borg run -- make", "borg run -c 'cd api && npm test'"],
      raw: true,
      load: () => import("../commands/run.ts"),
    },
    {
      name: "fix",
      usage: ["[--yes]", "--print"],
      summary: "Apply the known fix for the last failure, and rerun",
      about:
        "Shows the patch, steps and command for this session's last failure in this worktree, and asks. Exits as " +
        "the rerun does. These always need a yes at a terminal: a shared or imported fix, a step that is not a " +
        "well-known install or build, a change to a word or variable that you gave, and a rerun that would lack its input.",
      operands: NO_OPERANDS,
      flags: [
        { name: "yes", short: "y", help: "Agree to the patch, well-known install or build steps, and the rerun" },
        { name: "print", help: "Print the fix as one line for this shell, and run nothing" },
      ],
      examples: ["borg fix", "borg fix --yes"],
      load: () => import("../commands/fix.ts"),
    },
    {
      name: "recall",
      usage: ["[FILE]"],
      summary: "Print the recall line for any log",
      about: "Reads FILE or stdin. Exits 1 if no hint applies.",
      operands: { least: 0, most: 1, complete: "file" },
      flags: [JSON_FLAG],
      examples: ["borg recall ci.log", "docker compose logs api | borg recall"],
      load: () => import("../commands/recall.ts"),
    },
    {
      name: "fingerprint",
      usage: ["[--exit N] [FILE]"],
      summary: "Show which error borg reads in some output, and why",
      about: "Reads FILE or stdin, and touches no store.",
      operands: { least: 0, most: 1, complete: "file" },
      flags: [{ name: "exit", value: "N", help: "The command's exit status, which can decide the class" }, JSON_FLAG],
      examples: ["borg fingerprint build.log", "make 2>&1 | borg fingerprint --json"],
      load: () => import("../commands/fingerprint.ts"),
    },
  ],
};
