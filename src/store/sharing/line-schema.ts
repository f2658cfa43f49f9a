import * as v from "valibot";
import {
  CHANGE,
  COUNT,
  EPISODE,
  FIX,
  FLAG,
  GAP,
  list,
  PATCH,
  partsWith,
  RETRY,
  STEP,
  TEXT,
  text,
  WORDS,
} from "./fix-schema.ts";

const NOTE = text(1000);
const HASH = text(40);
const INTEGER = v.pipe(v.number(), v.safeInteger());

function listOrNone<Item extends v.GenericSchema>(item: Item, most: number) {
  return v.nullish(list(item, most), []);
}

function filled(limit?: number) {
  return v.pipe(
    text(limit),
    v.check((given) => given.trim() !== ""),
  );
}

const replaces = listOrNone(HASH, 100);

const record = {
  repo: v.nullish(text(200), ""),
  shape: v.nullish(text(300), ""),
  failed_cmd: v.nullish(TEXT, ""),
  ms: v.nullish(COUNT, 0),
  session: v.nullish(text(100), ""),
  successes: v.nullish(COUNT, 1),
  misses: v.nullish(COUNT, 0),
  replaces,
};

const summary = {
  fix_cmd: v.nullish(TEXT, null),
  fix_edits: listOrNone(TEXT, 20),
  fix_steps: listOrNone(TEXT, 3),
  fix_moved: v.nullish(text(200), null),
};

const error = {
  kind: v.literal("scar"),
  ...record,
  error_line: filled(1000),
  class: v.nullish(TEXT, ""),
  evidence: listOrNone(TEXT, 30),
  note: v.nullish(NOTE, null),
  earlier: listOrNone(v.object({ ...summary, ms: record.ms, successes: record.successes, misses: record.misses }), 5),
};

function correctionOf<Kept extends v.GenericSchema>(kept: Kept) {
  return v.nullish(v.object({ kept: v.nullable(kept), dropped: list(TEXT, 100), steps: list(STEP, 3) }));
}

const SCAR = v.object({
  v: v.literal(2),
  ...error,
  local: v.nullish(v.boolean(), false),
  fixes: listOrNone(FIX, 5),
  notes: listOrNone(NOTE, 100),
  gave_way_to: listOrNone(HASH, 5),
  recurs: FLAG,
  unseen: v.exactOptional(list(TEXT, 20)),
  // Only an export has the rest.
  episodes: listOrNone(EPISODE, 10),
  track: v.nullish(
    v.pipe(v.record(HASH, v.object({ worked: INTEGER, stayed: INTEGER, passedOver: INTEGER })), v.maxEntries(500)),
  ),
  correction: correctionOf(FIX),
  own_note: FLAG,
  published: v.exactOptional(list(HASH, 20)),
  unneeded_in: v.exactOptional(list(HASH, 20)),
});

const WORD_LISTS = v.object({ from: WORDS, to: WORDS });
const { dir: _dir, ...oldRetry } = RETRY.entries;
const OLD_EPISODE = v.object({
  ...EPISODE.entries,
  retry: v.object({ ...oldRetry, change: v.nullish(CHANGE, null), rewrite: v.exactOptional(WORD_LISTS) }),
  parts: partsWith(
    { kind: v.literal("flag"), flag: TEXT },
    { kind: v.literal("launcher"), to: TEXT },
    { kind: v.literal("replacement"), because: v.nullish(TEXT, null), dropped: WORDS, added: WORDS },
  ),
});

/** As earlier releases and other programs write a scar. An export also has the episodes of store format 2. */
const FLAT_SCAR = v.object({
  v: v.nullish(v.literal(1), 1),
  ...error,
  ...summary,
  ended: v.nullish(TEXT),
  change: v.nullish(CHANGE, null),
  rewrite: v.nullish(WORD_LISTS),
  patch: v.nullish(PATCH, ""),
  patch_gap: v.fallback(v.nullable(GAP), null),
  local_to: v.nullish(TEXT, null),
  episodes: listOrNone(OLD_EPISODE, 10),
  correction: correctionOf(OLD_EPISODE),
});

const PROTOCOL = v.object({
  kind: v.literal("protocol"),
  ...record,
  shape: filled(300),
  cmd: filled(),
  change: v.nullish(CHANGE, null),
  fps: v.nullish(list(HASH, 10)),
  general: v.nullish(v.boolean()),
  place: v.nullish(TEXT, null),
  failed_place: v.nullish(TEXT, null),
  scope: v.nullish(WORDS, []),
  proven: v.nullish(v.boolean(), true),
});

/** What is left of a record that was unshared. */
const WITHDRAWN = v.object({ kind: v.literal("withdrawn"), key: TEXT, replaces });

/** In an export of every repository: the hashes by which a clone of this one is known. */
const REPOSITORY = v.object({
  kind: v.literal("repository"),
  repo: v.pipe(v.string(), v.regex(/^[\w-][\w.-]{0,99}$/)),
  aliases: listOrNone(v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/)), 1000),
});

export type ScarLine = v.InferOutput<typeof SCAR>;
export type FlatLine = v.InferOutput<typeof FLAT_SCAR>;
export type ProtocolLine = v.InferOutput<typeof PROTOCOL>;
export type RecordLine = ScarLine | FlatLine | ProtocolLine;
export type Line = RecordLine | v.InferOutput<typeof WITHDRAWN | typeof REPOSITORY>;

const KINDS = { protocol: PROTOCOL, withdrawn: WITHDRAWN, repository: REPOSITORY };
const PROBLEMS: Record<string, string> = {
  string: "must be a string",
  array: "must be a list",
  object: "must be an object",
  boolean: "must be true or false",
  number: "must be a whole number",
  safe_integer: "must be a whole number",
  min_value: "must be a whole number",
  check: "is missing",
};

/** A line's known fields, within their limits, or what is wrong with it. */
export function checkedLine(value: Record<string, unknown>): Line | string {
  const { kind } = value;
  if (kind !== "scar" && !(typeof kind === "string" && Object.hasOwn(KINDS, kind)))
    return '"kind" must be "scar" or "protocol"';
  if (![1, 2].includes((value.v ?? 1) as number)) return '"v" must be the number 1 or 2';
  const schema = kind !== "scar" ? KINDS[kind as keyof typeof KINDS] : value.v === 2 ? SCAR : FLAT_SCAR;
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const choices =
    issue.type === "picklist" || issue.type === "variant" ? `must be one of ${issue.expected}` : undefined;
  const problem = issue.input === undefined ? "is missing" : (PROBLEMS[issue.type] ?? choices ?? "is damaged");
  return `"${v.getDotPath(issue)}" ${problem}`;
}
