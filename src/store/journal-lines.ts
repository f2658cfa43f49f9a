import * as v from "valibot";
import type { Entry, Tally } from "../learning/journal.ts";
import { FORMAT_VERSION } from "./layout.ts";

const strings = v.array(v.string());
const counted = {
  v: v.literal(FORMAT_VERSION),
  ms: v.pipe(v.number(), v.minValue(0), v.maxValue(8e15)),
  tree: v.string(),
};

const tally = v.object({ ...counted, outcome: v.literal("pass") });

const closure = v.object({
  fp: v.string(),
  opened: v.number(),
  flaky: v.boolean(),
  fix_cmd: v.nullable(v.string()),
  fix_edits: strings,
  fix_steps: strings,
});

/** The fields whose type the rules rely on. The others are only compared. */
const entry = v.looseObject({
  ...counted,
  outcome: v.picklist(["pass", "fail", "unknown"]),
  start: v.number(),
  session: v.string(),
  shape: v.string(),
  cmd: v.string(),
  dir: v.string(),
  exit: v.optional(v.number()),
  fps: v.optional(strings),
  error_line: v.optional(v.string()),
  evidence: v.optional(strings),
  followed: v.optional(strings),
  closed: v.optional(v.array(closure)),
});

/** A line of anyone's journal, if it is whole. */
export function journalLineOf(value: object): Entry | Tally | undefined {
  if (!("tree" in value)) return undefined;
  const { success, output } = v.safeParse("shape" in value ? entry : tally, value);
  return success ? (output as Entry | Tally) : undefined;
}
