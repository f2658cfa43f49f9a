import { PRESETS } from "../../sources/replay/presets.ts";
import { type Group, JSON_FLAG, NO_OPERANDS } from "../command.ts";

export const insight: Group = {
  title: "Insight",
  commands: [
    {
      name: "diagnose",
      usage: ["[--min N] [--json | --markdown] [FILE]"],
      summary: "Say what keeps failing, and what to change for good",
      about:
        "Reads this repository's runs, or FILE (`-` for stdin): a journal, a simulated history or an agent runtime's event log.",
      operands: { least: 0, most: 1, complete: "file" },
      flags: [
        { name: "min", value: "N", help: "Only what recurred at least N times (default 2)" },
        JSON_FLAG,
        { name: "markdown", help: "Print a block for AGENTS.md" },
      ],
      examples: ["borg diagnose", "borg diagnose --min 3 --markdown >> AGENTS.md", "borg diagnose --json events.jsonl"],
      load: () => import("../commands/diagnose.ts"),
    },
    {
      name: "stats",
      usage: ["[--json]"],
      summary: "Count this repository's runs, failures and hints",
      about: "Every figure is observed, in the journal of recent runs. None is an estimate.",
      operands: NO_OPERANDS,
      flags: [JSON_FLAG],
      examples: ["borg stats"],
      load: () => import("../commands/stats.ts"),
    },
    {
      name: "simulate",
      usage: ["--corpus NAME [--seed N] [--turns N]"],
      summary: "Print a synthetic history as JSON Lines",
      about: "The same seed gives the same bytes. Each failure carries its true cause and fix.",
      operands: NO_OPERANDS,
      flags: [
        { name: "corpus", value: "NAME", choices: Object.keys(PRESETS), help: "The kind of work to simulate" },
        { name: "seed", value: "N", help: "Another seed than the corpus's own" },
        { name: "turns", value: "N", help: "The number of commands in each of the eight traces" },
      ],
      examples: ["borg simulate --corpus refactor --seed 5 > history.jsonl"],
      load: () => import("../commands/simulate.ts"),
    },
    {
      name: "replay",
      usage: ["[--json] [FILE]"],
      summary: "Score the hints that a fresh memory gives on a history",
      about:
        "Reads a history or a journal from FILE or stdin, or else this worktree's own runs. It runs no command and changes no store.",
      operands: { least: 0, most: 1, complete: "file" },
      flags: [JSON_FLAG],
      examples: ["borg simulate --corpus science-long | borg replay"],
      load: () => import("../commands/replay.ts"),
    },
  ],
};
