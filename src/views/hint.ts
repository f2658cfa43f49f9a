import { settingsText } from "../command/job.ts";
import { cdPrefix } from "../learning/fix/change.ts";
import { changedLines } from "../learning/fix/patch.ts";
import type { Hint } from "../learning/recall/hint.ts";
import type { Placed } from "../learning/recall/rerun.ts";
import type { Suggestion } from "../learning/recall/suggestion.ts";
import { repoName } from "../learning/records.ts";
import { cut, printable, printableLine } from "../support/printable.ts";
import {
  actionsPhrase,
  changePhrase,
  fixPhrase,
  isTooLong,
  label,
  quotedCommand,
  quotedError,
  rewritePhrase,
  type Told,
  withNote,
} from "./wording.ts";

const TINY_PATCH = 6;
const PATCH_LINE_LIMIT = 160;

/** Commands as they can be pasted one after the other, by someone who stands in `from`. */
export function inOrder(from: string, commands: Placed[]): string[] {
  return commands.map(({ cmd, dir }, nth) => cdPrefix(commands[nth - 1]?.dir ?? from, dir) + cmd);
}

function toldOf({ from, command, instead, steps, edits, moved, ended }: Suggestion): Told {
  const lines = inOrder(from, command ? [...steps, command] : steps);
  return {
    fix_cmd: lines[steps.length] ?? null,
    fix_steps: lines.slice(0, steps.length),
    fix_edits: edits.map(({ path }) => path),
    fix_moved: moved,
    ended,
    instead,
  };
}

/** Where the fix is in the directory, that is easily overlooked in the command. */
function placePhrase({ from, command, directory }: Suggestion): string {
  if (directory === null) return "";
  const isRoot = directory === ".";
  if (command?.dir === from && from !== ".")
    return `as the shell is already in ${printable(from, 100)}${isRoot ? ", not the repository root" : ""}`;
  if (!isRoot) return "";
  return !command || command.dir === "." ? "from the repository root" : "as its path starts at the repository root";
}

function suggestionPhrase(suggestion: Suggestion): string {
  const { from, command, directory, rewrites, variables, sources } = suggestion;
  const [told, place] = [toldOf(suggestion), placePhrase(suggestion)];
  const isQuoted = rewrites.some(({ how }) => how === "quoted");
  const changes = [
    ...sources.map((source) => `after ${quotedCommand(source)}`),
    ...(variables.length > 0 ? [`with ${quotedCommand(settingsText(variables).trim())}`] : []),
    ...(isQuoted ? ["with the pattern quoted"] : rewrites.map(rewritePhrase)),
    ...(directory !== null && command
      ? [place || `after ${quotedCommand(cdPrefix(from, command.dir).slice(0, -4))}`]
      : []),
  ];
  if (changes.length > 0 && (!command || isTooLong(command.cmd))) return changePhrase(changes, actionsPhrase(told));
  // What is missing from a command is hard to see in it.
  const unseen = rewrites.filter(({ to, named }) => to.length === 0 && named).map(rewritePhrase);
  return [fixPhrase(told), isQuoted ? "with the pattern quoted" : place, ...unseen].filter(Boolean).join(", ");
}

/** A hint's line, without the program's name: `scar: …`. */
export function hintText(hint: Hint): string {
  switch (hint.kind) {
    case "scar": {
      const phrase = hint.suggestion ? suggestionPhrase(hint.suggestion) : "";
      return `${label(hint.record)}: ${quotedError(hint.error)} was hit before; ${withNote(phrase, hint.record.note)}`;
    }
    case "alike":
      return `${label(hint.record)}: ${quotedError(hint.error)} is like an error that was hit before; ${suggestionPhrase(hint.suggestion)}.`;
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
      return `lead: weaker, from ${where}: ${quotedError(hint.error)} was hit there; ${suggestionPhrase(hint.suggestion)}.`;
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
        ? [hint.suggestion && toldOf(hint.suggestion).fix_cmd, hint.suggestion?.variables]
        : [];
  // Only what the hint's own command shows is offered, and no path that depends on its `cd`.
  const settings = (variables ?? [])
    .filter(({ value, text }) => value !== null && !(command?.startsWith("cd ") && text.includes("$PWD")))
    .map(({ name, text }) => `${name}=${text}`)
    .filter((setting) => ` ${command}`.includes(` ${setting} `));
  return settings.length > 0 ? ` For this shell: ${quotedCommand(`export ${settings.join(" ")}`)}.` : "";
}
