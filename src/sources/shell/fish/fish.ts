/// <reference path="../scripts.d.ts" />
import type { Shell } from "../shell.ts";
import { completionLoader, completions } from "./completions.ts";
import { literal } from "./literal.ts";
import note from "./note.fish" with { type: "text" };
import { rc } from "./rc.ts";
import wrap from "./wrap.fish" with { type: "text" };

export const fish: Shell = {
  scripts: [wrap, note],
  rc,
  literal,
  assignment: (name, value) => `set -g ${name} ${value}`,
  completions,
  completionLoader,
};
