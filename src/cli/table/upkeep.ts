import { type Group, JSON_FLAG, NO_OPERANDS } from "../command.ts";

export const upkeep: Group = {
  title: "Upkeep",
  commands: [
    {
      name: "doctor",
      usage: [""],
      summary: "Check the set-up, with a remedy for each finding",
      about:
        "Looks at the PATH, the store, the settings, git, the shell and coding agents. Exits 1 if there is a problem.",
      operands: NO_OPERANDS,
      flags: [JSON_FLAG],
      examples: ["borg doctor"],
      load: () => import("../commands/doctor.ts"),
    },
  ],
};
