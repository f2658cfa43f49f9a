import type { Commands } from "../tool.ts";

export const commands: Commands = {
  sources: ".el .lisp .clj .scm",
};
