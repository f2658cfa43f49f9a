import { ANY, type Group, NO_OPERANDS } from "../command.ts";

export const sharing: Group = {
  title: "Share",
  commands: [
    {
      name: "share",
      usage: ["ID...", "--all"],
      summary: "Add records to the repository's .borg/scars.jsonl",
      about: "Commit the file, and every clone recalls from it. Home paths, user names and sessions are left out.",
      operands: { least: 0, most: ANY, complete: "id" },
      flags: [{ name: "all", help: "Share every scar that has advice and is not degraded" }],
      examples: ["borg share last && git add .borg", "borg share --all"],
      load: () => import("../commands/share.ts"),
    },
    {
      name: "export",
      usage: [""],
      summary: "Print this repository's records as JSON Lines",
      operands: NO_OPERANDS,
      flags: [],
      examples: ["borg export > scars.jsonl"],
      load: () => import("../commands/export.ts"),
    },
    {
      name: "import",
      usage: ["FILE"],
      summary: "Add exported records to this repository's memory",
      about: "FILE may be `-` for stdin. Bad lines are reported by number, the rest are taken, and the status is 1.",
      operands: { least: 1, most: 1, complete: "file" },
      flags: [],
      examples: ["borg import scars.jsonl"],
      load: () => import("../commands/import.ts"),
    },
  ],
};
