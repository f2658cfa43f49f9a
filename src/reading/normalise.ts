import { asserts } from "./assertion.ts";
import { messageOf } from "./message.ts";
import { withoutVaryingNumbers } from "./numbers.ts";
import { withoutFolders } from "./paths.ts";

/** Applied in order, each only to a line that holds `has`. */
type Rewrite = [has: string, from: RegExp, to: string];

/** Each shell has its own words for a command that cannot start. */
const SHELL_WORDS: Rewrite[] = [
  ["not found: ", /^.*\bcommand not found: (\S+)$/, "$1: command not found"],
  ["Unknown command", /^fish: Unknown command:? '?([^\s']+)'?.*/, "$1: command not found"],
  ["not found", /^(?:\S+: (?:(?:line )?\d+: )?)+(?:exec: )?(\S+): (?:[Cc]ommand )?not found$/, "$1: command not found"],
  [
    "No such file",
    /^(?:\S*sh|borg|\S*env|g?make\S*): (?:line \d+: )?['‘]?([^\s'’]+)['’]?: No such file or directory$/,
    "$1: command not found",
  ],
  ["no such file", /^\S+ no such file or directory: (\S+)$/, "$1: command not found"],
  ["permission denied: ", /^\S+ permission denied: (\S+)$/, "$1: Permission denied"],
  ["fish: ", /^fish: Unknown command\. '(.+)' exists but .*/, "$1: Permission denied"],
  ["parameter not set", /parameter not set$/, "unbound variable"],
];

/** Parts of a message that depend on who asked, on a flag, or on what else is installed. */
const INCIDENTALS: Rewrite[] = [
  ["‘", /[‘’]/g, "'"],
  [" from ", /(?<=['"]) (?:imported )?from ['"]?[\w.:@]*[/\\]\S*$/, ""],
  ["needed by", /, needed by \S+'/, ""],
  ["Stop.", /\.? +Stop\.$/, ""],
  ["[recovered", / \[recovered.*\]$/, ""],
  ["id you mean", /[.;,]? \(?[Dd]id you mean.*/, ""],
  [" [-W", / \[-W[\w=,+-]+\]$/, ""],
  ["(first use", / \(first use in this function\)/, ""],
  ["(from versions", / \(from versions: .*/, ""],
  ["(@INC", / \(@INC .*/, ""],
  ["#<", /#<([\w:]+)[: ].*>(?::[\w:]+)?/, "#<$1>"],
  // Ruby names the exception last, and Elixir in brackets.
  [")", /^(.+) \(([A-Z][\w:]*(?:Error|Exception)|Errno::\w+)\)$/, "$2: $1"],
  [") ", /^\(([\w.]+Error)\) /, "$1: "],
  [".", /^(?:[a-z_]\w*\.)+(?=[A-Z]\w*(?::|$))/, ""],
  ["]:", /^(\w+) \[(?:ERR\w+|Error)\]:/, "$1:"],
  ["ERR_", /^ERR_[A-Z_]+: /, ""],
  [" line ", / (?:at|in) \S+ (?:on )?line \d+(?:, <\w*> line \d+)?/, ""],
  [" in ", / in \S+\.\w+:\d+$/, ""],
  ["Segmentation fault", /^(?:\d+ +)?Segmentation fault.*/, "Segmentation fault"],
  ["Killed", /^\d+ +Killed.*/, "Killed"],
  ["?", /(https?:\/\/[^\s?]+)\?[^\s'"]+/g, "$1"],
  ["-> [Help", / -> \[Help \d\]$/, ""],
  ["symbol:", / symbol: +/, " "],
];

/** rustc's short format appends the label of the span. */
const RUSTC_SHORT = /^(\S+: error\[E\d+\]: (?:[^`:]|`[^`]*`|: `[^`]*`)+): .*/;
const DIGIT = /\d/;
const SPACES = /\s+/g;

/** The line without what varies between two runs that fail for one reason. */
export function normalise(line: string): string {
  const said = rewritten(line.includes(": error[E") ? line.replace(RUSTC_SHORT, "$1") : line, SHELL_WORDS);
  let text = rewritten(messageOf(said) || said, INCIDENTALS);
  if (text.includes("/") || text.includes("\\")) text = withoutFolders(text);
  if (DIGIT.test(text)) text = withoutVaryingNumbers(text, asserts(line));
  text = text.replace(SPACES, " ").trim();
  return text.endsWith(".") ? text.slice(0, -1) : text;
}

function rewritten(line: string, rewrites: Rewrite[]): string {
  let text = line;
  for (const [has, from, to] of rewrites) if (text.includes(has)) text = text.replace(from, to);
  return text;
}
