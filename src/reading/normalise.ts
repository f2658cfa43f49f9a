import { asserts } from "./assertion.ts";
import { LINE_LIMIT } from "./lines.ts";
import { hasDigit, messageOf } from "./message.ts";
import { withoutVaryingNumbers } from "./numbers.ts";
import { withoutFolders } from "./paths.ts";
import { type Rewrite, rewritten } from "./sign.ts";

/** Other ways to say one thing: each shell has its own words for a command that cannot start. */
const DIALECTS: Rewrite[] = [
  // rustc's short format appends the label of the span.
  { has: ": error[E", from: /^(\S+: error\[E\d+\]: (?:[^`:]|`[^`]*`|: `[^`]*`)+): .*/, to: "$1" },
  { has: "not found: ", from: /^.*\bcommand not found: (\S+)$/, to: "$1: command not found" },
  { has: "Unknown command", from: /^fish: Unknown command:? '?([^\s']+)'?.*/, to: "$1: command not found" },
  { has: "ommand not found", from: /^.*?(\S+): [Cc]ommand not found$/, to: "$1: command not found" },
  { has: ": not found", from: /^.*(?:sh|\d|exec): (\S+): not found$/, to: "$1: command not found" },
  {
    has: ": No such file",
    from: /^(?:\S*sh|borg|\S*env|g?make\S*): (?:line \d+: )?['‘]?([^\s'’]+)['’]?: No such file or directory$/,
    to: "$1: command not found",
  },
  { has: "no such file", from: /^\S+ no such file or directory: (\S+)$/, to: "$1: command not found" },
  { has: "no matches found: ", from: /^\S+ (?=no matches found: )/ },
  // It is the brackets that the shell took for a pattern, whichever word they are in.
  { has: "no matches found: ", from: /^(no matches found: )[^*?]*\[[^*?]*$/, to: "$1[…]" },
  // Which files a format check lists makes no difference to its cure.
  { has: "Code style issues", from: /^.*(Code style issues found).*/, to: "$1" },
  { has: "ould reformat", from: /^[Ww]ould reformat:? \S.*/, to: "would reformat" },
  { has: "permission denied: ", from: /^\S+ permission denied: (\S+)$/, to: "$1: Permission denied" },
  { has: "fish: ", from: /^fish: Unknown command\. '(.+)' exists but .*/, to: "$1: Permission denied" },
  { has: "parameter not set", from: /parameter not set$/, to: "unbound variable" },
];

/** Parts of a message that depend on who asked, on a flag, or on what else is installed. */
const INCIDENTALS: Rewrite[] = [
  { has: "‘", from: /[‘’]/g, to: "'" },
  { has: " from ", from: /(?<=['"]) (?:imported )?from ['"]?[\w.:@]*[/\\]\S*$/ },
  { has: "needed by", from: /, needed by \S+'/ },
  { has: "Stop.", from: /\.? +Stop\.$/ },
  { has: "[recovered", from: / \[recovered.*\]$/ },
  { has: "id you mean", from: /[.;,]? \(?[Dd]id you mean.*/ },
  { has: " [-W", from: / \[-W[\w=,+-]+\]$/ },
  { has: "(first use", from: / \(first use in this function\)/ },
  { has: "(from versions", from: / \(from versions: .*/ },
  { has: "(@INC", from: / \(@INC .*/ },
  { has: "#<", from: /#<([\w:]+)[: ].*>(?::[\w:]+)?/, to: "#<$1>" },
  // Ruby names the exception last, and Elixir in brackets.
  { has: "Error)", from: /^(.+) \(([\w:]+Error)\)$/, to: "$2: $1" },
  { has: "(Errno::", from: /^(.+) \((Errno::\w+)\)$/, to: "$2: $1" },
  { has: "Error) ", from: /^\(([\w.]+Error)\) /, to: "$1: " },
  { has: ".", from: /^(?:[a-z_]\w*\.)+(?=[A-Z]\w*(?::|$))/ },
  { has: "]:", from: /^(\w+) \[(?:ERR\w+|Error)\]:/, to: "$1:" },
  { has: "ERR_", from: /^ERR_[A-Z_]+: / },
  { has: " at <top-level>", from: / at <top-level>, line .*/ },
  { has: " line ", from: / (?:at|in) \S+ (?:on )?line \d+(?:, <\w*> line \d+|, column \d+:?)?/ },
  { has: " in ", from: / in \S+\.\w+:\d+$/ },
  { has: "Segmentation fault", from: /^(?:\d+ +)?Segmentation fault.*/, to: "Segmentation fault" },
  { has: "Killed", from: /^\d+ +Killed.*/, to: "Killed" },
  { has: "?", from: /(https?:\/\/[^\s?]+)\?[^\s'"]+/g, to: "$1" },
  { has: "-> [Help", from: / -> \[Help \d\]$/ },
  { has: " [type=", from: / \[type=\w+, input_value=.*/ },
  { has: " codec can't ", from: /(?<=codec can't \w+code) .* in position [\d-]+/ },
  { has: "[rejected]", from: /(?<=\[rejected\]) +\S+ -> \S+ \((?:fetch first|non-fast-forward)\)/, to: " (behind)" },
  { has: "symbol:", from: / symbol: +/, to: " " },
];

const MISSING_PROGRAM = /^\S+: command not found$/;
const KEPT_OF_A_CUT_LINE = 350;
const SPACES = / +/g;

/** The line without what varies between two runs that fail for one reason. */
export function normalise(line: string): string {
  const said = rewritten(line.replaceAll("\t", " "), DIALECTS);
  // A missing program's name is the subject, and not a signature to take off.
  let text = rewritten((!MISSING_PROGRAM.test(said) && messageOf(said)) || said, INCIDENTALS);
  if (text.includes("/") || text.includes("\\")) text = withoutFolders(text);
  if (hasDigit(text)) text = withoutVaryingNumbers(text, asserts(line));
  text = (text.includes("  ") ? text.replace(SPACES, " ") : text).trim();
  // Where a long line was cut depends on the length of its paths.
  if (line.length >= LINE_LIMIT - 1) return text.slice(0, KEPT_OF_A_CUT_LINE).toWellFormed();
  return text.endsWith(".") ? text.slice(0, -1) : text;
}
