import type { Entry } from "../../learning/journal.ts";
import type { OpenFailure } from "../../learning/open-failure.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import { noteForgotten } from "../../store/forgotten.ts";
import { OWN_LINE } from "../../store/lines.ts";
import { dropOpenFailures } from "../../store/open-failures.ts";
import type { DiskContext } from "../disk-context.ts";

/** The journal and open failures hold the same words, and would teach the same thing again. */
function forgetRuns(
  context: DiskContext,
  repo: string,
  ofEntry: (entry: Entry) => boolean,
  isAbout: (failure: OpenFailure) => boolean,
): void {
  const trees = new Set(repo === context.workspace.repo ? [context.workspace.tree] : []);
  context.journal.erase((entry) => {
    if (entry.repo === repo) trees.add(entry.tree);
    return entry.repo === repo && ofEntry(entry);
  });
  dropOpenFailures(
    context.store,
    (failure) => failure.marks.some(({ attempt }) => trees.has(attempt.tree)) && isAbout(failure),
  );
}

/** Removes a record, and whatever else was learned from its error. */
export function forget(context: DiskContext, record: MemoryRecord): void {
  const fp = record.kind === "scar" || record.kind === "flake" ? record.fp : undefined;
  noteForgotten(context.store, record.repo, [keyOf(record)]);
  context.memoryOf(record.repo).rewrite(({ records }) => {
    for (const [key, other] of records) {
      if (key === keyOf(record) || (other.kind !== "protocol" && other.fp === fp)) records.delete(key);
    }
  });
  if (!fp) return;
  forgetRuns(
    context,
    record.repo,
    ({ fps = [], closed = [] }) => fps.includes(fp) || closed.some((closure) => closure.fp === fp),
    ({ errors }) => errors.some(({ cause }) => cause.fp === fp),
  );
}

/** Removes all that is stored about this repository. */
export function forgetAll(context: DiskContext): void {
  noteForgotten(context.store, context.workspace.repo);
  context.memory.rewrite((contents) => {
    contents.records.clear();
    // A torn line of ours is part of what was stored. Any other is not borg's to remove.
    contents.unread = contents.unread.filter((line) => !OWN_LINE.test(line));
  });
  const all = (): boolean => true;
  forgetRuns(context, context.workspace.repo, all, all);
  context.running.clear();
}
