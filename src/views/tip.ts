import type { Fact, Tip } from "../learning/recall/guide/tip.ts";
import { printable } from "../support/printable.ts";
import { cutError } from "./wording.ts";

const NOTE_LIMIT = 200;
const LOCATION = /^\S+\.\w+(?:[:(]\d+[\d:,]*\)?:?| (?=[A-Z])) *|^\d+:\d+ +/;
const LABEL = /^(?:error(?: TS\d+|\[\w+\])?|fatal|ERR_\w+|\W|\S*sh(?:: (?:line )?\d+)?(?=:)|\(eval\):\d+):? +/i;
const EXCEPTION = /^[\w.]*(?:Error|Exception|Warning): /;
const ABSOLUTE_PATH = /(?<![\w./:)\]-])(?:~|\$HOME)?(?:\/[\w.@+-]+){2,}/g;

/** How much a line may say. */
export interface Room {
  error: number;
  /** The exception's name is left out too. */
  terse?: true;
  /** Advice that is safe on any day goes without its error. */
  bare?: true;
}

/** Markdown's code span. */
function code(text: string): string {
  return `\`${printable(text, 200).replaceAll("`", "'")}\``;
}

/** An error without where it was met that day, or on whose disk. */
function errorGist(line: string, { error, terse }: Room): string {
  const said = printable(line, 400).replace(LOCATION, "").replace(LABEL, "").replace(LABEL, "");
  const general = (terse ? said.replace(EXCEPTION, "") : said)
    .replace(/ (?:imported )?from '[^']*(?:'.*)?$/, "")
    .replace(ABSOLUTE_PATH, (path) => `…${path.slice(path.lastIndexOf("/"))}`)
    .replace(/'"|"'|["`]/g, "'")
    .replace(/\s+/g, " ")
    .replace(/[.:]$/, "");
  const short = cutError(general, error);
  return short === general ? general : short.replace(/(?<=.{20})[ ,;:]+\S*…$/, "…");
}

function factPhrase(fact: Fact): string {
  if (fact.kind === "zsh") return "Quote `[`, `(`, `?` and `*` for zsh, as in `--include='*.ext'`";
  const program = code(fact.program);
  return fact.instead ? `${code(fact.instead)}, not ${program}` : `Do without ${program}: it is not installed`;
}

/** A tip's commands. Where another may follow, a `cd` leaves the shell at the root. */
export function pasteable({ commands, section }: Tip): string[] {
  const isFollowed = (nth: number): boolean => section === "setup" || nth < commands.length - 1;
  return commands.map((command, nth) => (command.startsWith("cd ") && isFollowed(nth) ? `(${command})` : command));
}

function advicePhrase(tip: Tip, room: Room): string {
  const { commands, contrast, services, error_line } = tip;
  const said = pasteable(tip)
    .map((command, nth) => code(command) + (services?.includes(commands[nth] ?? "") ? " (keep it running)" : ""))
    .join(", then ");
  const isBare = room.bare && !tip.briefOnly && !tip.mayPass && (tip.section === "setup" || !!tip.mends || !!tip.watch);
  const cause = error_line && !isBare ? `, for "${errorGist(error_line, room)}"` : "";
  switch (contrast?.kind) {
    case "fact":
      return factPhrase(contrast.fact);
    case "astray":
      return "After a `cd`, go back to the repository root";
    case "root":
      return `${said} from the repository root`;
    case "inside":
      return `${said} ${contrast.to ? `with ${code(contrast.to)}, not` : "without"} ${code(contrast.from)}`;
    case "instead":
      return `${said}${contrast.to ? ", not" : " without"} ${code(contrast.from)}${contrast.always ? "" : cause}`;
    default:
      return said + (isBare && tip.section === "setup" ? " (set-up)" : cause);
  }
}

/** A tip as one line of Markdown. The advice stands outside double quotes, which hold the error. */
export function tipPhrase(tip: Tip, room: Room): string {
  const text = printable(tip.note ?? "", NOTE_LIMIT);
  // A backtick left open would turn code into text, and text into code.
  const note =
    /^[^`]*(?:`[^`\\<]+`(?!`)[^`]*)*$/.test(text) && !text.includes("\\`") ? text : text.replaceAll("`", "'");
  if (tip.commands.length === 0 && !tip.contrast) return `For "${errorGist(tip.error_line, room)}": ${note}`;
  return `${advicePhrase(tip, room)}${note && ` (${tip.shared && !tip.untried ? "shared " : ""}note: ${note})`}`;
}
