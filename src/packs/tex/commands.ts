import type { Commands } from "../tool.ts";

export const commands: Commands = {
  sources: ".tex .sty .cls .bib",
};
