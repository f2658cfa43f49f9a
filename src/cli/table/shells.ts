import type { Group } from "../command.ts";

export const shells: Group = {
  title: "Shells",
  commands: [],
};
