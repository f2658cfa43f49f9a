import { z } from "zod";
import type { Entry, Tally } from "../learning/journal.ts";
import { FORMAT_VERSION } from "./layout.ts";

const strings = z.array(z.string());
const counted = { v: z.literal(FORMAT_VERSION), ms: z.number().min(0).max(8e15), tree: z.string() };

const tally = z.object({ ...counted, outcome: z.literal("pass") });

const closure = z.object({
  fp: z.string(),
  opened: z.number(),
  flaky: z.boolean(),
  fix_cmd: z.string().nullable(),
  fix_edits: strings,
  fix_steps: strings,
});

/** The fields whose type the rules rely on. The others are only compared. */
const entry = z.looseObject({
  ...counted,
  outcome: z.enum(["pass", "fail", "unknown"]),
  start: z.number(),
  session: z.string(),
  shape: z.string(),
  cmd: z.string(),
  dir: z.string(),
  exit: z.number().optional(),
  fps: strings.optional(),
  error_line: z.string().optional(),
  evidence: strings.optional(),
  followed: strings.optional(),
  closed: z.array(closure).optional(),
});

/** A line of anyone's journal, if it is whole. */
export function journalLineOf(value: object): Entry | Tally | undefined {
  if (!("tree" in value)) return undefined;
  return ("shape" in value ? entry : tally).safeParse(value).data as Entry | Tally | undefined;
}
