/// <reference path="../scripts.d.ts" />

import { literal } from "../bash/literal.ts";
import type { Shell } from "../shell.ts";
import { completionLoader, completions } from "./completions.ts";
import note from "./note.zsh" with { type: "text" };
import { rc } from "./rc.ts";
import wrap from "./wrap.zsh" with { type: "text" };

export const zsh: Shell = {
  scripts: [wrap, note],
  rc,
  literal,
  assignment: (name, value) => `${name}=${value}`,
  completions,
  completionLoader,
};
