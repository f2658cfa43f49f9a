import type { Hint } from "../learning/recall/hint.ts";
import { read } from "../reading/read.ts";
import type { DiskContext } from "./disk-context.ts";
import { recall, situationOf } from "./recall.ts";

/** The hint for output from anywhere. It opens no failure, but `last` refers to it. */
export function recallLog(context: DiskContext, output: string, session: string): Hint | undefined {
  const { workspace, patterns, journal, ledger } = context;
  const finding = read(output, { patterns, mask: context.mask() });
  const { hint } = recall(situationOf(finding, context), context);
  const [cause] = finding.causes;
  const ms = Date.now();
  if (!cause) return hint;
  context.aside(() => {
    journal.append({
      ms,
      session,
      tree: workspace.tree,
      start: ms,
      via: "log",
      outcome: "fail",
      repo: workspace.repo,
      shape: "",
      role: "look",
      cmd: "",
      dir: ".",
      kind: finding.kind,
      class: finding.class,
      fps: finding.causes.map(({ fp }) => fp),
      error_line: cause.line,
      evidence: cause.evidence,
      ...(hint ? { hint: hint.record.id } : {}),
    });
    if (hint) ledger.add(session, "named", hint.record.id);
  });
  return hint;
}
