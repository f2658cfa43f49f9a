import { changedLines } from "../learning/patch.ts";
import type { Hint } from "../learning/recall.ts";
import { repoName } from "../learning/records.ts";
import type { Suggestion } from "../learning/suggestion.ts";
import { cut, printable, printableLine } from "../support/printable.ts";
import { actionsPhrase, fixPhrase, label, quotedCommand, quotedError, type Told, withNote } from "./wording.ts";

const TINY_PATCH = 6;
const PATCH_LINE_LIMIT = 160;

export function toldOf({ command, instead, steps, edits, moved, ended }: Suggestion): Told {
  return {
    fix_cmd: command,
    fix_steps: steps,
    fix_edits: edits.map(({ path }) => path),
    fix_moved: moved,
    ended,
    instead,
  };
}

/** A hint's line, without the program's name: `scar: …`. */
export function hintText(hint: Hint): string {
  switch (hint.kind) {
    case "scar": {
      const phrase = hint.suggestion ? fixPhrase(toldOf(hint.suggestion)) : "";
      return `${label(hint.record)}: ${quotedError(hint.error)} was hit before; ${withNote(phrase, hint.record.note)}`;
    }
    case "protocol":
      return `${label(hint.record)}: ${quotedCommand(hint.command)} worked here before.`;
    case "flaky":
      return `lead: ${quotedError(hint.error)} looks flaky; it passed on a plain rerun ${hint.record.successes} times.`;
    case "siblings":
      return `lead: ${quotedError(hint.error)} is like ${hint.count} errors that went away ${actionsPhrase(toldOf(hint.suggestion))}.`;
    case "class":
      return `lead: weaker, from another error of the same class (${hint.class}): ${quotedCommand(hint.command)} passed.`;
    case "elsewhere": {
      const where = `another repository (${printable(repoName(hint.record.repo), 40)})`;
      return `lead: weaker, from ${where}: ${quotedError(hint.error)} was hit there; ${fixPhrase(toldOf(hint.suggestion))}.`;
    }
  }
}

/** The lines that follow a hint: the user's own patch, if it is tiny. A stranger's is never shown unasked. */
export function tinyPatch(hint: Hint): string[] {
  const edits = hint.kind === "scar" && hint.record.origin === "own" ? (hint.suggestion?.edits ?? []) : [];
  const changed = edits.map(({ patch }) => changedLines(patch));
  if (edits.some(({ gap }) => gap) || changed.flat().length > TINY_PATCH) return [];
  return edits.flatMap(({ path }, nth) => {
    const lines = changed[nth] ?? [];
    return [...(edits.length > 1 && lines.length > 0 ? [`${path}:`] : []), ...lines].map((line) =>
      cut(printableLine(line).trimEnd(), PATCH_LINE_LIMIT),
    );
  });
}

/** How to keep a fix's variables for a whole shell, as a sentence to follow the hint. Empty if it has none. */
export function exportPhrase(hint: Hint): string {
  const [command, variables] =
    "command" in hint
      ? [hint.command, hint.record.change?.settings]
      : "suggestion" in hint
        ? [hint.suggestion?.command, hint.suggestion?.variables]
        : [];
  // Only what the hint's own command shows is offered, and no path that depends on its `cd`.
  const settings = (variables ?? [])
    .filter(({ value, text }) => value !== null && !(command?.startsWith("cd ") && text.includes("$PWD")))
    .map(({ name, text }) => `${name}=${text}`)
    .filter((setting) => ` ${command}`.includes(` ${setting} `));
  return settings.length > 0 ? ` For this shell: ${quotedCommand(`export ${settings.join(" ")}`)}.` : "";
}
