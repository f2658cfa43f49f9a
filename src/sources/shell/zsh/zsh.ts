/// <reference path="../scripts.d.ts" />

import { literal } from "../bash/literal.ts";
import type { Shell } from "../shell.ts";
import { completionLoader, completions } from "./completions.ts";
import failure from "./failure.zsh" with { type: "text" };
import hooks from "./hooks.zsh" with { type: "text" };
import key from "./key.zsh" with { type: "text" };
import line from "./line.zsh" with { type: "text" };
import note from "./note.zsh" with { type: "text" };
import { rc } from "./rc.ts";
import wanted from "./wanted.zsh" with { type: "text" };
import wrap from "./wrap.zsh" with { type: "text" };

/** Options such as `sh_glob`, and global aliases, change how code is parsed. None of them changes `$'…'`. */
function enclosed(code: string): string {
  const escaped = code.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n");
  return `builtin emulate -R zsh +o aliases -c $'${escaped}'`;
}

export const zsh: Shell = {
  scripts: [key, hooks],
  deferred: [wanted, line, wrap, failure, note],
  enclosed,
  rc,
  literal,
  assignment: (name, value) => `typeset -g ${name}=${value}`,
  completions,
  completionLoader,
};
