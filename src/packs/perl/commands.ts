import type { Commands } from "../tool.ts";

export const commands: Commands = {
  tools: {
    "prove bats": { role: "test", operands: "selection" },
  },
  interpreters: {
    perl: { inline: "-e -E -pe -ne -pi", work: "-I= -M= -m=", idle: "-c", reads: "PERL" },
  },
  sources: ".pl .pm",
};
