const COMMON =
  "id:string repo:string shape:string failed_cmd:string ms:number successes:number misses:number missed_in:string[]";
const ERROR = "fp:string error_line:string evidence:string[]";
const SUMMARY = "fix_cmd:string? fix_edits:string[] fix_steps:string[]";
const SETTING = "name:string value:string? text:string";

/** For each type, the fields without which it is damaged. `?` allows null or nothing, and `[]` makes a list. */
const TYPES: Record<string, string> = {
  scar: `${COMMON} ${ERROR} note:string? earlier:summary[] episodes:episode[] advice:choice[] correction:correction?`,
  flatScar: `${COMMON} ${ERROR} ${SUMMARY} note:string? patch:string earlier:summary[] change:change? local_to:string?`,
  protocol: `${COMMON} cmd:string scope:string[] fps:string[] change:change?`,
  lead: `${COMMON} cmd:string change:change`,
  flake: `${COMMON} ${ERROR}`,
  summary: SUMMARY,
  change: "from:invocation to:invocation settings:setting[]",
  invocations: "from:invocation to:invocation",
  invocation: "launcher:string flags:string[] dir:string",
  setting: SETTING,
  choice: "episode:number parts:number[]",
  correction: "kept:episode? dropped:string[] steps:step[]",
  episode: "ms:number ended:string failed:opening retry:retry parts:part[] unlisted:number?",
  opening: "cmd:string shape:string dir:string file:string? files:string[] tests:string[] recommended:string[]",
  retry: "prefix:string text:string settings:setting[] change:invocations? work:work? rewrite:rewrite?",
  work: "shape:string operands:string[] selection:string[] filters:string[]",
  rewrite: "from:string[] to:string[]",
  step: "cmd:string dir:string? shape:string? script:string?",
};
const PARTS: Record<string, string> = {
  variable: SETTING,
  path: "prints:string[]",
  flag: "flag:string",
  launcher: "from:string to:string",
  directory: "dir:string",
  replacement: "dropped:string[] added:string[]",
  step: TYPES.step as string,
  edit: "path:string patch:string gap:string?",
  move: "phrase:string",
};

const split = new Map<string, string[][]>();

function fieldsOf(table: Record<string, string>, name: unknown): string[][] | undefined {
  const text = Object.hasOwn(table, String(name)) ? table[String(name)] : undefined;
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
  const fields = type === "part" ? fieldsOf(PARTS, object.kind) : fieldsOf(TYPES, type);
  return !!fields?.every(([name = "", own = ""]) => isA(object[name], own));
}
