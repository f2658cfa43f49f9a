import { allOf } from "../../packs/output.ts";
import { asserts } from "../candidates/assertion.ts";
import { LINE_LIMIT } from "../clean/lines.ts";
import { type Rewrite, rewritten } from "../sign.ts";
import { withoutAdvice } from "./advice.ts";
import { hasDigit, messageOf } from "./message.ts";
import { withoutVaryingNumbers } from "./numbers.ts";
import { withoutFolders } from "./paths.ts";

const DIALECTS = allOf("dialects");

/** Parts of a message that depend on who asked, on a flag, or on what else is installed. */
const INCIDENTALS: Rewrite[] = [
  { has: "‘", from: /[‘’]/g, to: "'" },
  // An error that is printed as an object
  { has: "] {", from: /^\[(?:Error: )?(.*)\] \{$/, to: "$1" },
  { has: "`", from: /`/g, to: "'" },
  // Words that name nothing, before the cause: `Could not load. ╰─▶ `, `failed to run git: fatal: `, `UPGRADE FAILED: `
  { has: "▶ ", from: /^[A-Za-z ]+[.:]? [╰├]─▶ / },
  { has: "-> ", from: /^[A-Za-z ]+[.:]? ['|]-> / },
  { has: ": fatal: ", from: /^[A-Za-z ]+: fatal: / },
  { has: " FAILED: ", from: /^[A-Z]+ FAILED: (?=\S+ \S+ )/ },
  ...allOf("incidentals"),
  { has: "id you mean", from: /[.;,]? \(?[Dd]id you mean.*/ },
  { has: ".", from: /^(?:[a-z_]\w*\.)+(?=[A-Z]\w*(?::|$))/ },
  { has: " line ", from: / (?:at|in) \S+ (?:on )?line \d+(?:, <\w*> line \d+|, column \d+:?)?/ },
  { has: " in ", from: / in \S+\.\w+:\d+$/ },
  { has: "?", from: /(https?:\/\/[^\s?]+)\?[^\s'"]+/g, to: "$1" },
];

const KEPT_OF_A_CUT_LINE = 350;
const SPACES = / +/g;

/** The line without what varies between two runs that fail for one reason. */
export function normalise(line: string): string {
  const said = rewritten(line.replaceAll("\t", " "), DIALECTS);
  // A missing program's name is the subject, and not a signature to take off.
  let text = rewritten(
    (said.slice(said.indexOf(" ") - 1) !== ": command not found" && messageOf(said)) || said,
    INCIDENTALS,
  );
  if (!asserts(line)) text = withoutAdvice(text);
  if (text.includes("/") || text.includes("\\")) text = withoutFolders(text);
  if (hasDigit(text)) text = withoutVaryingNumbers(text, asserts(line));
  text = (text.includes("  ") ? text.replace(SPACES, " ") : text).trim();
  // Where a long line was cut depends on the length of its paths.
  if (line.length >= LINE_LIMIT - 1) return text.slice(0, KEPT_OF_A_CUT_LINE).toWellFormed();
  return text.endsWith(".") || text.endsWith(",") ? text.slice(0, -1) : text;
}
