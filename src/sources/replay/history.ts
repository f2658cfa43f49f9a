import * as v from "valibot";

const strings = v.array(v.string());
const occasion = { ms: v.number(), session: v.string() };

/** What it takes to end a failure. With nothing in it, the failure is a flake and a rerun is enough. */
const trueFix = v.object({ edits: strings, steps: strings, words: strings });

/** `repeat` is set if this cause has been fixed before in its trace. */
const truth = v.object({ cause: v.string(), fix: trueFix, repeat: v.boolean() });

/** An edit is `unknown` if its text only stands for that of the file. */
const historyEvent = v.variant("event", [
  v.object({ event: v.literal("trace"), name: v.string(), files: v.record(v.string(), v.string()) }),
  v.object({
    event: v.literal("edit"),
    ...occasion,
    path: v.string(),
    text: v.string(),
    unknown: v.optional(v.boolean()),
  }),
  v.object({ event: v.literal("compaction"), ...occasion }),
  v.object({
    event: v.literal("run"),
    ...occasion,
    start: v.number(),
    cmd: v.string(),
    exit: v.nullable(v.number()),
    output: v.string(),
    truth: v.optional(truth),
  }),
]);

export type TrueFix = v.InferOutput<typeof trueFix>;
export type Truth = v.InferOutput<typeof truth>;

/** One line of a history. A `trace` starts a new repository with an empty memory. */
export type HistoryEvent = v.InferOutput<typeof historyEvent>;
export type EditEvent = Extract<HistoryEvent, { event: "edit" }>;
export type RunEvent = Extract<HistoryEvent, { event: "run" }>;

export function historyEventOf(value: object): HistoryEvent | undefined {
  return "event" in value && v.is(historyEvent, value) ? value : undefined;
}

export function needsNothing({ edits, steps, words }: TrueFix): boolean {
  return edits.length + steps.length + words.length === 0;
}
