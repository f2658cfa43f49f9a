import { fieldsOfKind } from "../learning/fix/kinds.ts";

const COMMON =
  "id:string repo:string shape:string failed_cmd:string ms:number successes:number misses:number missed_in:string[]";
const ERROR = "fp:string error_line:string evidence:string[]";
const SUMMARY = "fix_cmd:string? fix_edits:string[] fix_steps:string[]";
const SCAR = `${COMMON} ${ERROR} note:string? earlier:summary[] advice:choice[]`;
const RETRY = "prefix:string text:string settings:setting[] work:work?";
const SETTING = "name:string value:string? text:string";

/** For each type, the fields without which it is damaged. `?` allows null or nothing, `[]` makes a list, and `{}` a table. */
const TYPES: Record<string, string> = {
  scar: `${SCAR} episodes:episode[] track:trackRecord{} correction:correction? met_in:string[]? unneeded_in:string[]? gave_way_to:string[]? unseen:string[]?`,
  oldScar: `${SCAR} episodes:oldEpisode[] correction:oldCorrection?`,
  flatScar: `${COMMON} ${ERROR} ${SUMMARY} note:string? patch:string earlier:summary[] change:change? local_to:string?`,
  protocol: `${COMMON} cmd:string scope:string[] fps:string[] change:change?`,
  lead: `${COMMON} cmd:string change:change`,
  flake: `${COMMON} ${ERROR}`,
  carried: "id:string ms:number sessions:string[] fact:fact",
  fact: "kind:string program:string? instead:string?",
  summary: SUMMARY,
  change: "from:invocation to:invocation settings:setting[]",
  invocations: "from:invocation to:invocation",
  invocation: "launcher:string flags:string[] dir:string",
  setting: SETTING,
  choice: "episode:number parts:number[]",
  correction: "kept:episode? dropped:string[] steps:step[]",
  episode: "ms:number ended:string failed:opening retry:retry parts:part[] unlisted:number?",
  opening: "cmd:string shape:string dir:string file:string? files:string[] tests:string[] recommended:string[]",
  retry: `${RETRY} dir:string`,
  trackRecord: "worked:number stayed:number passedOver:number",
  oldCorrection: "kept:oldEpisode? dropped:string[] steps:step[]",
  oldEpisode: "ms:number ended:string failed:opening retry:oldRetry parts:oldPart[] unlisted:number?",
  oldRetry: `${RETRY} change:invocations? rewrite:wordLists?`,
  work: "shape:string operands:string[] selection:string[] filters:string[]",
  wordLists: "from:string[] to:string[]",
};
/** The kinds of part that only format 2 has. */
const OLD_PARTS: Record<string, string> = {
  flag: "flag:string",
  launcher: "from:string to:string",
  replacement: "dropped:string[] added:string[]",
};

const split = new Map<string, string[][]>();

function fieldsOf(type: string, kind: unknown): string[][] | undefined {
  const isOld = type === "oldPart" && Object.hasOwn(OLD_PARTS, String(kind));
  const text = isOld ? OLD_PARTS[String(kind)] : (TYPES[type] ?? fieldsOfKind(type === "step" ? type : kind));
  if (text && !split.has(text))
    split.set(
      text,
      text.split(" ").map((field) => field.split(":")),
    );
  return split.get(text ?? "");
}

/** Whether a parsed value is whole. A schema library would take longer to load than a hint may. */
export function isA(value: unknown, type: string): boolean {
  if (type.endsWith("?")) return value === null || value === undefined || isA(value, type.slice(0, -1));
  if (type.endsWith("[]")) return Array.isArray(value) && value.every((each) => isA(each, type.slice(0, -2)));
  if (type === "string" || type === "number") return typeof value === type;
  if (typeof value !== "object" || value === null) return false;
  const object = value as Record<string, unknown>;
  if (type.endsWith("{}")) return Object.values(object).every((each) => isA(each, type.slice(0, -2)));
  return !!fieldsOf(type, object.kind)?.every(([name = "", own = ""]) => isA(object[name], own));
}
