/// <reference path="../scripts.d.ts" />
import type { Shell } from "../shell.ts";
import { completionLoader, completions } from "./completions.ts";
import { literal } from "./literal.ts";
import note from "./note.bash" with { type: "text" };
import { rc } from "./rc.ts";
import trap from "./trap.bash" with { type: "text" };
import wrap from "./wrap.bash" with { type: "text" };

export const bash: Shell = {
  scripts: [wrap, note, trap],
  rc,
  literal,
  assignment: (name, value) => `${name}=${value}`,
  completions,
  completionLoader,
};
