import { ANY, type Group, JSON_FLAG } from "../command.ts";

const IDS = "An ID may be any unique prefix, or `last` for what was last recalled here.";

export const remembering: Group = {
  title: "The memory",
  commands: [
    {
      name: "list",
      usage: ["[--all] [WORD...]"],
      summary: "List this repository's scars and protocols, newest first",
      about: "With words, only the records that hold them all.",
      operands: { least: 0, most: ANY },
      flags: [{ name: "all", short: "a", help: "List every repository's" }, JSON_FLAG],
      examples: ["borg list", "borg list --all docker"],
      load: () => import("../commands/list.ts"),
    },
    {
      name: "show",
      usage: ["ID"],
      summary: "Show one record in full, with the patch of its fix",
      about: IDS,
      operands: { least: 1, most: 1, complete: "id" },
      flags: [JSON_FLAG],
      examples: ["borg show last", "borg show 3fa9"],
      load: () => import("../commands/show.ts"),
    },
    {
      name: "brief",
      usage: ["[WORD...]"],
      summary: "Print a few leads for the start of a task",
      about: "With words, only leads that share one. Without, the protocols and the most useful scars.",
      operands: { least: 0, most: ANY },
      flags: [JSON_FLAG],
      examples: ["borg brief", "borg brief upgrade the postgres driver"],
      load: () => import("../commands/brief.ts"),
    },
    {
      name: "note",
      usage: ["ID|last TEXT"],
      summary: "Add your own words to a scar, or make a scar of the last failure",
      about: "The note appears in the recall line. Here `last` is the last failure. An empty text removes the note.",
      operands: { least: 2, most: ANY, complete: "id" },
      flags: [],
      examples: ["borg note last 'connect the VPN first'", "borg note 3fa9 ''"],
      load: () => import("../commands/note.ts"),
    },
    {
      name: "outcome",
      usage: ["ID applied|failed|ignored"],
      summary: "Record what came of a hint",
      about: `\`applied\` counts as a success and \`failed\` as a miss. ${IDS}`,
      operands: { least: 2, most: 2, complete: "id" },
      flags: [],
      examples: ["borg outcome last applied", "borg outcome 3fa9 failed"],
      load: () => import("../commands/outcome.ts"),
    },
    {
      name: "forget",
      usage: ["ID...", "--all"],
      summary: "Remove records, from the disk too",
      about: IDS,
      operands: { least: 0, most: ANY, complete: "id" },
      flags: [{ name: "all", help: "Remove all that is stored about this repository" }],
      examples: ["borg forget last", "borg forget 3fa9 77c0"],
      load: () => import("../commands/forget.ts"),
    },
  ],
};
