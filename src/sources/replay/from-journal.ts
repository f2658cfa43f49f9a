import { cdPrefix, without } from "../../learning/fix/change.ts";
import type { Closure, Entry } from "../../learning/journal.ts";
import { type HistoryEvent, needsNothing, type TrueFix } from "./history.ts";

/** Nobody knows a real failure's true fix. The likeliest edit, the last step and the added words stand in for it. */
function likelyFix({ cmd }: Entry, { fix_cmd, fix_edits, fix_steps }: Closure): TrueFix {
  const words = without(fix_cmd?.split(" ") ?? [], cmd.split(" "));
  return { edits: fix_edits.slice(0, 1), steps: fix_steps.slice(-1), words };
}

/** For each failure that a pass closed, the fix that was seen then. */
function fixesOf(entries: Entry[]): Map<Entry, TrueFix> {
  const fixes = new Map<Entry, TrueFix>();
  const next = new Map<string, Closure>();
  for (const entry of entries.toReversed()) {
    for (const closure of entry.closed ?? []) next.set(`${entry.shape} ${closure.fp}`, closure);
    const closure = next.get(`${entry.shape} ${entry.fps?.[0]}`);
    if (!closure || closure.opened > entry.ms) continue;
    const fix = likelyFix(entry, closure);
    if (closure.flaky || !needsNothing(fix)) fixes.set(entry, fix);
  }
  return fixes;
}

function* worktreeHistory(name: string, entries: Entry[]): Generator<HistoryEvent> {
  yield { event: "trace", name, files: {} };
  const fixes = fixesOf(entries);
  const fixed = new Set<string>();
  for (const entry of entries) {
    const { ms, start, session, dir, closed = [] } = entry;
    for (const { fp, fix_cmd, fix_edits, fix_steps } of closed) {
      if (fix_cmd || fix_edits.length + fix_steps.length > 0) fixed.add(fp);
      for (const path of fix_edits) yield { event: "edit", ms: start, session, path, text: `${ms}\n`, unknown: true };
    }
    // Only the fix's command shows settings that came through the environment.
    const fixCommand = closed.findLast(({ fix_cmd }) => fix_cmd?.endsWith(entry.cmd))?.fix_cmd;
    const cmd = cdPrefix(".", dir) + (fixCommand?.replace(/^cd .*? && /, "") ?? entry.cmd);
    const exit = { pass: 0, fail: entry.exit ?? 1, unknown: null }[entry.outcome];
    const [cause = ""] = entry.fps ?? [];
    const fix = fixes.get(entry);
    const truth = fix && { cause, fix, repeat: fixed.has(cause) && !needsNothing(fix) };
    yield { event: "run", start, ms, session, cmd, exit, output: entry.evidence?.join("\n") ?? "", truth };
  }
}

/** A journal as a history, one trace for each worktree. Of each failure's output it has only the telling lines. */
export function* historyOfJournal(entries: Entry[]): Generator<HistoryEvent> {
  const runs = entries.filter(({ via }) => via !== "log");
  for (const [tree, own] of Map.groupBy(runs, ({ tree }) => tree)) yield* worktreeHistory(tree, own);
}
