import { isKnownTool } from "../command/job.ts";
import { without } from "../learning/fix/change.ts";
import type { FixSummary } from "../learning/fix/fix.ts";
import { type Closure, type Entry, isEntry, type Tally } from "../learning/journal.ts";

/** What is kept of a failed run. */
export type Failed = Pick<Entry, "shape" | "cmd" | "exit" | "class" | "error_line"> & { fp: string };

/** One error of one shape. */
export interface Recurrence {
  latest: Failed;
  failures: number;
  /** The most times in a row that one session ran the same command into it, with no other in between. */
  inARow: number;
  flakes: number;
  fix?: FixSummary;
}

/** One part of a fix: a changed command, a step or an edit. */
export interface Remedy {
  part: Partial<FixSummary>;
  needed: number;
  cured: Set<Recurrence>;
  latest: Recurrence;
}

/** The failures of a shape in one worktree since it last passed. */
export interface Struggle {
  latest: Recurrence;
  attempts: Set<string>;
  failures: Map<Recurrence, number>;
}

/** The parts of a fix, each with what makes it the same part next time. */
function partsOf({ fp, fix_cmd, fix_steps, fix_edits }: Closure, failed: Failed): [string, Partial<FixSummary>][] {
  const added = without(fix_cmd?.split(" ") ?? [], failed.cmd.split(" "));
  // Selection and verbosity vary from run to run, so settings alone tell a command that has any.
  const settings = added.filter((word) => /^\w+=/.test(word));
  const parts: [string, Partial<FixSummary>][] = [
    ...fix_steps.map((step): [string, Partial<FixSummary>] => [`step ${step}`, { fix_steps: [step] }]),
    // Editing one file for different errors is just work.
    ...fix_edits.map((path): [string, Partial<FixSummary>] => [`edit ${fp} ${path}`, { fix_edits: [path] }]),
  ];
  if (fix_cmd) parts.push([`command ${(settings.length > 0 ? settings : added).join(" ") || fix_cmd}`, { fix_cmd }]);
  return parts;
}

/** What recurs in a journal, gathered line by line. */
export class Recurrences {
  readonly errors = new Map<string, Recurrence>();
  readonly remedies = new Map<string, Remedy>();
  readonly struggles = new Map<string, Struggle>();
  /** For each worktree, its last run if that failed. */
  private readonly rows = new Map<string, { run: string; length: number }>();

  add(line: Entry | Tally): void {
    if (!isEntry(line)) this.rows.delete(line.tree);
    else if (line.via === "log") return;
    // `grep` without a match is an answer.
    else if (line.outcome === "fail" && (line.role !== "look" || line.error_line)) this.addFailure(line);
    else if (line.role !== "look") this.rows.delete(line.tree);
    if (isEntry(line)) this.addEndings(line);
  }

  private addFailure(entry: Entry): void {
    const { tree, session, shape, cmd, role, kind } = entry;
    const [fp = ""] = entry.fps ?? [];
    const { exit, class: failureClass, error_line } = entry;
    const latest = { shape, cmd, fp, exit, class: failureClass, error_line } as Failed;
    const error = this.errors.get(`${shape} ${fp}`) ?? { latest, failures: 0, inARow: 0, flakes: 0 };
    this.errors.set(`${shape} ${fp}`, error);
    const run = `${session} ${fp} ${cmd}`;
    const row = this.rows.get(tree);
    const length = row?.run === run ? row.length + 1 : 1;
    this.rows.set(tree, { run, length });
    Object.assign(error, { latest, failures: error.failures + 1, inARow: Math.max(error.inARow, length) });

    // After any other failure, the journal would not say which command a pass was of.
    if (kind !== "error" && !isKnownTool({ role })) return;
    const { attempts, failures } = this.struggles.get(`${tree} ${shape}`) ?? {
      attempts: new Set<string>(),
      failures: new Map(),
    };
    failures.set(error, (failures.get(error) ?? 0) + 1);
    this.struggles.set(`${tree} ${shape}`, { latest: error, attempts: attempts.add(`${fp} ${cmd}`), failures });
  }

  private addEndings({ tree, shape, outcome, closed = [] }: Entry): void {
    if (outcome === "pass" || (outcome === "unknown" && closed.length > 0)) this.struggles.delete(`${tree} ${shape}`);
    const counted = new Set<string>();
    for (const closure of closed) {
      const error = this.errors.get(`${shape} ${closure.fp}`);
      if (!error) continue;
      if (closure.flaky) error.flakes++;
      for (const [name, part] of partsOf(closure, error.latest)) {
        const key = `${shape} ${name}`;
        const { needed, cured } = this.remedies.get(key) ?? { needed: 0, cured: new Set<Recurrence>() };
        this.remedies.set(key, {
          part,
          needed: needed + Number(!counted.has(key)),
          cured: cured.add(error),
          latest: error,
        });
        counted.add(key);
        error.fix = { ...closure, fix_moved: null };
      }
    }
  }
}
