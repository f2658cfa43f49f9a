import type { Placed } from "../../app/placed.ts";
import { knowledgeOf, situationOf } from "../../app/recall.ts";
import type { Context } from "../../app/run.ts";
import { isRunner } from "../../learning/outcome.ts";
import { type Hint, recall } from "../../learning/recall.ts";
import { read } from "../../reading/read.ts";

/**
 * The hint for a run that may not have failed at all. Its text must hold the very error that a record is about,
 * and must be its own: `cat build.log` only quotes one.
 */
export function recallUnsure(ran: Placed, output: string, context: Context): Hint | undefined {
  const { job, dir } = ran.attempt;
  if (job.idle || job.role === "look" || output === "") return undefined;
  const finding = read(output, { patterns: context.patterns, mask: ran.env.mask });
  if (finding.causes.length === 0) return undefined;
  const hint = recall({ ...situationOf(finding, context.workspace.root, dir), ran }, knowledgeOf(context));
  if (!hint) return undefined;
  const { record } = hint;
  const known = record.kind === "protocol" ? record.fps : [record.fp];
  const itsError = finding.causes.some(({ fp }) => known.includes(fp));
  return itsError && (isRunner(job) || record.shape === job.shape) ? hint : undefined;
}
