import * as v from "valibot";
import type { Change } from "../../learning/fix/change.ts";
import type { Episode, Fix, Opening, Retry } from "../../learning/fix/fix.ts";
import type { Part, PartOf } from "../../learning/fix/part.ts";

// A fix goes out and comes in through these schemas, so a field that is not named here is neither published nor taken.

const TEXT_LIMIT = 4000;
const PATCH_LIMIT = 17 * 1024;

/** Makes a field that a type has gained, and its schema has not, a compile error. */
type Entries<Type> = Record<keyof Type, v.GenericSchema>;

/** A longer text is cut before its last word: half of a token would no longer be known for a secret. */
export function text(limit = TEXT_LIMIT) {
  const cut = (whole: string): string => `${whole.slice(0, limit - 1).replace(/(?<=[\s=])[^\s=]*$/, "")}…`;
  return v.pipe(
    v.string(),
    v.transform((whole) => (whole.length > limit ? cut(whole) : whole).toWellFormed()),
  );
}

/** Items past the limit are not looked at. */
export function list<Item extends v.GenericSchema>(item: Item, most: number) {
  const first = v.transform((all: unknown[]) => all.slice(0, most));
  return v.pipe(v.array(v.unknown()), first, v.array(item));
}

export const TEXT = text();
export const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const FLAG = v.exactOptional(v.literal(true));
export const WORDS = list(TEXT, 1000);
export const PATCH = text(PATCH_LIMIT);
export const GAP = v.picklist(["cut", "masked", "withheld"]);
const ANY_TEXT = v.exactOptional(TEXT);

/** A secret's hash is under one store's key, and stays there. */
const setting = { name: text(200), value: v.nullish(TEXT, null), text: v.nullish(TEXT, ""), inherited: FLAG };
const circumstances = { inVain: FLAG, generated: FLAG, routine: FLAG };

const PARTS = {
  variable: { kind: v.literal("variable"), ...setting },
  path: { kind: v.literal("path"), prints: list(TEXT, 0) },
  source: { kind: v.literal("source"), cmd: TEXT },
  rewrite: {
    kind: v.literal("rewrite"),
    from: WORDS,
    to: WORDS,
    after: ANY_TEXT,
    how: v.exactOptional(v.picklist(["quoted", "inside", "start"])),
    named: FLAG,
  },
  directory: { kind: v.literal("directory"), dir: TEXT, named: FLAG },
  step: {
    kind: v.literal("step"),
    cmd: TEXT,
    dir: v.nullable(TEXT),
    shape: ANY_TEXT,
    request: ANY_TEXT,
    files: v.exactOptional(WORDS),
    script: ANY_TEXT,
    portable: FLAG,
    aside: FLAG,
    service: FLAG,
  },
  edit: { kind: v.literal("edit"), path: TEXT, patch: PATCH, gap: v.nullable(GAP) },
  move: { kind: v.literal("move"), phrase: text(200) },
} satisfies { [Kind in Part["kind"]]: Entries<Omit<PartOf<Kind>, keyof typeof circumstances | "print">> };

export const STEP = v.object({ ...PARTS.step, ...circumstances });

/** A list of today's parts, and of any further kinds. */
export function partsWith(...others: ({ kind: v.GenericSchema } & v.ObjectEntries)[]) {
  const kinds = [...Object.values(PARTS), ...others].map((entries) => v.object({ ...entries, ...circumstances }));
  return list(v.variant("kind", kinds) as v.GenericSchema<unknown, Part>, 100);
}

const OPENING = v.object({
  cmd: TEXT,
  shape: TEXT,
  dir: TEXT,
  file: v.nullable(TEXT),
  files: list(TEXT, 20),
  tests: list(TEXT, 20),
  recommended: list(TEXT, 20),
  line: ANY_TEXT,
} satisfies Entries<Opening>);

export const RETRY = v.object({
  prefix: TEXT,
  settings: list(v.object(setting), 50),
  text: TEXT,
  dir: TEXT,
  work: v.exactOptional(v.object({ shape: TEXT, operands: WORDS, selection: WORDS, filters: WORDS })),
  portable: FLAG,
} satisfies Entries<Retry>);

export const FIX = v.object({
  ms: COUNT,
  ended: v.picklist(["passed", "gone"]),
  failed: OPENING,
  retry: RETRY,
  parts: partsWith(),
  given: v.exactOptional(v.object({ gap: v.nullable(GAP), earned: FLAG })),
} satisfies Entries<Omit<Fix, "foreign">>);

export const EPISODE = v.object({
  ...FIX.entries,
  unlisted: v.exactOptional(COUNT),
  flaky: FLAG,
} satisfies Entries<Omit<Episode, "foreign">>);

const INVOCATION = v.nullish(
  v.object({ launcher: v.nullish(TEXT, ""), flags: v.nullish(WORDS, []), dir: v.nullish(TEXT, ".") }),
  {},
);

export const CHANGE = v.object({
  from: INVOCATION,
  to: INVOCATION,
  settings: v.nullish(list(v.object(setting), 20), []),
  paths: FLAG,
} satisfies Entries<Change>);
