import type { Group } from "../command.ts";

export const insight: Group = {
  title: "Insight",
  commands: [],
};
