import type { Group } from "../command.ts";

export const agents: Group = {
  title: "Coding agents",
  commands: [],
};
