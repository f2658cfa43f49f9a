import { z } from "zod";

const strings = z.array(z.string());
const occasion = { ms: z.number(), session: z.string() };

/** What it takes to end a failure. With nothing in it, the failure is a flake and a rerun is enough. */
const trueFix = z.object({ edits: strings, steps: strings, words: strings });

/** `repeat` is set if this cause has been fixed before in its trace. */
const truth = z.object({ cause: z.string(), fix: trueFix, repeat: z.boolean() });

/** An edit is `unknown` if its text only stands for that of the file. */
const historyEvent = z.discriminatedUnion("event", [
  z.object({ event: z.literal("trace"), name: z.string(), files: z.record(z.string(), z.string()) }),
  z.object({
    event: z.literal("edit"),
    ...occasion,
    path: z.string(),
    text: z.string(),
    unknown: z.boolean().optional(),
  }),
  z.object({ event: z.literal("compaction"), ...occasion }),
  z.object({
    event: z.literal("run"),
    ...occasion,
    start: z.number(),
    cmd: z.string(),
    exit: z.number().nullable(),
    output: z.string(),
    truth: truth.optional(),
  }),
]);

export type TrueFix = z.infer<typeof trueFix>;
export type Truth = z.infer<typeof truth>;

/** One line of a history. A `trace` starts a new repository with an empty memory. */
export type HistoryEvent = z.infer<typeof historyEvent>;
export type EditEvent = Extract<HistoryEvent, { event: "edit" }>;
export type RunEvent = Extract<HistoryEvent, { event: "run" }>;

export function historyEventOf(value: object): HistoryEvent | undefined {
  return "event" in value ? historyEvent.safeParse(value).data : undefined;
}

export function needsNothing({ edits, steps, words }: TrueFix): boolean {
  return edits.length + steps.length + words.length === 0;
}
