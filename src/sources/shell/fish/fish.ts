/// <reference path="../scripts.d.ts" />
import type { Shell } from "../shell.ts";
import call from "./call.fish" with { type: "text" };
import { completionLoader, completions } from "./completions.ts";
import failure from "./failure.fish" with { type: "text" };
import key from "./key.fish" with { type: "text" };
import { literal } from "./literal.ts";
import note from "./note.fish" with { type: "text" };
import { rc } from "./rc.ts";
import wanted from "./wanted.fish" with { type: "text" };
import wrap from "./wrap.fish" with { type: "text" };

export const fish: Shell = {
  scripts: [wanted, wrap, call, failure, key, note],
  deferred: [],
  rc,
  literal,
  assignment: (name, value) => `set -g ${name} ${value}`,
  completions,
  completionLoader,
};
