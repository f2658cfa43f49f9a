/// <reference path="../scripts.d.ts" />
import type { Shell } from "../shell.ts";
import { completionLoader, completions } from "./completions.ts";
import failure from "./failure.bash" with { type: "text" };
import key from "./key.bash" with { type: "text" };
import line from "./line.bash" with { type: "text" };
import { literal } from "./literal.ts";
import note from "./note.bash" with { type: "text" };
import prompt from "./prompt.bash" with { type: "text" };
import { rc } from "./rc.ts";
import statuses from "./statuses.bash" with { type: "text" };
import trap from "./trap.bash" with { type: "text" };
import wanted from "./wanted.bash" with { type: "text" };
import within from "./within.bash" with { type: "text" };
import wrap from "./wrap.bash" with { type: "text" };

export const bash: Shell = {
  scripts: [key, statuses, trap, prompt],
  deferred: [line, wanted, wrap, within, note, failure],
  rc,
  literal,
  assignment: (name, value) => `${name}=${value}`,
  completions,
  completionLoader,
};
