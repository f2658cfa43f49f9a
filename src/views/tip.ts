import { settingsText } from "../command/job.ts";
import { fromRoot } from "../command/relative.ts";
import { typedWords, unquoted } from "../command/words.ts";
import type { Advice } from "../learning/advice/advice.ts";
import { cdPrefix } from "../learning/fix/change.ts";
import { isOfCommand, stepOn } from "../learning/fix/kinds.ts";
import { partsOfKind, type Rewrite } from "../learning/fix/part.ts";
import type { Tip } from "../learning/recall/guide.ts";
import { printable } from "../support/printable.ts";
import { quotedCommand, quotedError } from "./wording.ts";

/** A file, a number, a pattern or some text. */
const OF_THE_DAY = /[/\s"'*$<>|]|\.\w+$|^\d+$/;
const ERROR_LABEL = /^(?:\w*error|fatal|ERR_\w+|\[\w+\]|\W)(?:\[\w+\])?:? +/i;

/** The command that worked, as far as it is the same every day: its start, and the words that the fix brought. */
function gistOf({ retry, parts }: Advice): string {
  const brought = partsOfKind(parts, "rewrite").flatMap(({ to, how }) => (how ? [] : to));
  const { selection = [], shape = "" } = retry.work ?? {};
  const isOwn = (word: string, at: number): boolean =>
    at === 0 ||
    brought.includes(word) ||
    word === "-m" ||
    shape.split(" ").some((name) => `/${unquoted(word)}`.endsWith(name.replace(/^(?:\.?\/)?/, "/")));
  const words = typedWords(retry.text);
  const end = words.findIndex(
    (word, at) => !isOwn(word, at) && (word.startsWith("-") || OF_THE_DAY.test(word) || selection.includes(word)),
  );
  return words.filter((word, at) => end < 0 || at < end || isOwn(word, at)).join(" ");
}

/** The commands of a tip, to be run in order from the repository's root. */
export function commandsOfTip({ record, advice }: Tip): string[] {
  if (!advice) return record.kind === "protocol" ? [record.cmd] : [];
  const { parts, failed } = advice;
  const steps = partsOfKind(parts, "step").map(
    (step) => cdPrefix(".", step.dir ?? failed.dir) + stepOn(step, ["FILES"]),
  );
  const dir = partsOfKind(parts, "directory")[0]?.dir ?? ".";
  const command = cdPrefix(".", dir) + settingsText(partsOfKind(parts, "variable")) + gistOf(advice);
  return parts.some(isOfCommand) ? [...steps, command] : steps;
}

function rewritePhrase({ from, to, how }: Rewrite, command: string): string | undefined {
  const [old = "", fresh] = [from.join(" "), to.join(" ")];
  if (how === "quoted")
    return `Quote ${old.startsWith("-") ? `patterns, as in ${quotedCommand(old.replace(/=(.*)/, "='$1'"))}` : "paths and patterns that have `[`, `(`, `?` or `*`"}`;
  if (how === "inside")
    return `${command} ${fresh ? `takes ${quotedCommand(fresh)}, not` : "without"} ${quotedCommand(old)}`;
  if (old === "") return undefined;
  return `${command}${fresh ? ", not" : " without"} ${quotedCommand(old)}`;
}

/** A tip as one line of Markdown. The advice stands outside double quotes, which hold the error. */
export function tipPhrase(tip: Tip, root: string, errorLimit: number): string {
  const { record, advice } = tip;
  const commands = commandsOfTip(tip)
    .map((command) => quotedCommand(command, 150))
    .join(", then ");
  if (record.kind === "protocol") return `${commands} works here`;
  const error = quotedError(
    fromRoot(record.error_line, root).replace(ERROR_LABEL, "").replaceAll('"', "'"),
    errorLimit,
  );
  const note = record.note ? printable(record.note, 200) : "";
  const [rewrite] = partsOfKind(advice?.parts ?? [], "rewrite");
  const [directory] = partsOfKind(advice?.parts ?? [], "directory");
  const phrase = !advice
    ? undefined
    : directory?.dir !== "."
      ? rewrite && rewritePhrase(rewrite, commands)
      : directory.named
        ? "An earlier `cd` may have left the shell in a subfolder: start paths from the repository root"
        : `${commands} from the repository root`;
  if (!advice) return `For ${error}: ${note}`;
  return `${phrase ?? `${commands}, for ${error}`}${note && ` (note: ${note})`}`;
}
