import { ANY, type Group, NO_OPERANDS } from "../command.ts";

export const sharing: Group = {
  title: "Share",
  commands: [
    {
      name: "share",
      usage: ["[--dry-run] [ID...]", "[--dry-run] --all", "--check"],
      summary: "Add records to the repository's .borg/scars.jsonl",
      about: "Commit the file, and every clone recalls from it. With no ID, on a terminal, you pick from a list.",
      operands: { least: 0, most: ANY, complete: "id" },
      flags: [
        { name: "all", help: "Share every scar that has advice and is not degraded" },
        { name: "dry-run", short: "n", help: "Print the lines, and write nothing" },
        { name: "check", help: "Exit with 1 if a shared fix's script or file is gone" },
      ],
      examples: ["borg share last && git add .borg", "borg share --all --dry-run"],
      load: () => import("../commands/share.ts"),
    },
    {
      name: "unshare",
      usage: ["ID..."],
      summary: "Withdraw records from .borg/scars.jsonl",
      operands: { least: 1, most: ANY, complete: "id" },
      flags: [],
      examples: ["borg unshare last"],
      load: () => import("../commands/unshare.ts"),
    },
    {
      name: "export",
      usage: ["[--all]"],
      summary: "Print this repository's records as JSON Lines",
      operands: NO_OPERANDS,
      flags: [{ name: "all", help: "Print every repository's, for another machine" }],
      examples: ["borg export --all > memory.jsonl"],
      load: () => import("../commands/export.ts"),
    },
    {
      name: "import",
      usage: ["FILE"],
      summary: "Add exported records to the memory",
      about:
        "Those of `export --all` go to their own repositories, and others to this one. FILE may be `-` for stdin. Bad lines are reported by number, the rest are taken, and the status is 1.",
      operands: { least: 1, most: 1, complete: "file" },
      flags: [],
      examples: ["borg import scars.jsonl"],
      load: () => import("../commands/import.ts"),
    },
  ],
};
