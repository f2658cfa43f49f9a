import { commandText } from "../../command/job.ts";
import type { OpenFailure } from "../../learning/episodes/open-failure.ts";
import { type Entry, isEntry } from "../../learning/journal.ts";
import { keyOf, type MemoryRecord } from "../../learning/records.ts";
import type { Contents } from "../../store/contents.ts";
import { noteForgotten } from "../../store/forgotten.ts";
import { eraseFromSessions } from "../../store/ledger-file.ts";
import { keyNeedle, OWN_LINE } from "../../store/lines.ts";
import { dropOpenFailures } from "../../store/open-failures.ts";
import { eraseRunning } from "../../store/running-files.ts";
import { textsIn } from "../../store/texts.ts";
import type { DiskContext } from "../disk-context.ts";

/** A repository's runs and worktrees. A run from before its folder became a repository has only the worktree. */
function runsOf({ journal, workspace }: DiskContext, repo: string): { runs: Entry[]; trees: Set<string> } {
  const entries = journal.all().filter(isEntry);
  const trees = new Set(entries.filter((entry) => entry.repo === repo).map(({ tree }) => tree));
  if (repo === workspace.repo) trees.add(workspace.tree);
  return { runs: entries.filter(({ tree }) => trees.has(tree)), trees };
}

/** The journal, running commands and open failures hold the same words, and would teach the same thing again. */
function forgetRuns(
  { journal, store }: DiskContext,
  trees: Set<string>,
  ofEntry: (entry: Entry) => boolean,
  isAbout: (failure: OpenFailure) => boolean,
): void {
  journal.erase((entry) => trees.has(entry.tree) && ofEntry(entry));
  for (const tree of trees) eraseRunning(store, tree, ofEntry);
  dropOpenFailures(
    store,
    (failure) => failure.marks.some(({ attempt }) => trees.has(attempt.tree)) && isAbout(failure),
  );
}

/** Takes out a record and what else only its error taught, and returns them. */
function removeFrom(contents: Contents, record: MemoryRecord, fp: string | undefined): MemoryRecord[] {
  const gone = [record];
  for (const [key, other] of contents.records) {
    const errors = other.kind === "protocol" ? other.fps : [other.fp];
    const left = errors.filter((each) => each !== fp);
    if (key === keyOf(record) || (errors.length > 0 && left.length === 0)) gone.push(other);
    else if (other.kind === "protocol") contents.records.set(key, { ...other, fps: left });
  }
  for (const each of gone) contents.records.delete(keyOf(each));
  const needles = gone.map((each) => `${keyNeedle(keyOf(each))}"`);
  contents.unread = contents.unread.filter(
    (line) => !OWN_LINE.test(line) || !needles.some((key) => line.includes(key)),
  );
  return gone;
}

/** All that records say, with `cd api && make` as two commands too. */
function commandsIn(records: MemoryRecord[]): Set<string> {
  return new Set(textsIn(records).flatMap((text) => [text, ...text.split(" && ")]));
}

/** The steps of an error's episodes as they were typed. A record has them without the path of their worktree. */
function stepsFor(fp: string | undefined, runs: Entry[]): Entry[] {
  const episodes = runs.flatMap(({ closed = [], tree, ms }) =>
    closed.filter((closure) => closure.fp === fp).map(({ opened }) => ({ tree, opened, ended: ms })),
  );
  return runs.filter(
    (run) =>
      run.step && episodes.some(({ tree, opened, ended }) => run.tree === tree && run.ms > opened && run.ms <= ended),
  );
}

/** Removes a record, whatever else was learned from its error, and each run of a command that no other record has. */
export function forget(context: DiskContext, record: MemoryRecord): void {
  const fp = record.kind === "scar" || record.kind === "flake" ? record.fp : undefined;
  noteForgotten(context.store, record.repo, [keyOf(record)]);
  const { gone, kept } = context.memoryOf(record.repo).rewrite((contents) => {
    return { gone: removeFrom(contents, record, fp), kept: [...contents.records.values()] };
  });
  noteForgotten(context.store, record.repo, gone.map(keyOf));
  const ids = gone.map(({ id }) => id);
  eraseFromSessions(context.store, ids);

  const { runs, trees } = runsOf(context, record.repo);
  const isOfError = ({ fps = [], closed = [] }: Entry): boolean =>
    [...fps, ...closed.map((each) => each.fp)].some((each) => each === fp);
  const typed = [...runs.filter(isOfError), ...stepsFor(fp, runs)].map(({ cmd }) => cmd);
  const commands = commandsIn(gone).union(new Set(typed)).difference(commandsIn(kept));
  // A plain `pytest` that fails in another way has nothing of this scar in it.
  const tells = (cmd: string, shape: string): boolean => cmd !== shape && commands.has(cmd);
  const isInLine = (editing = ""): boolean =>
    editing !== "" && typed.some((cmd) => commands.has(cmd) && editing.includes(cmd));
  forgetRuns(
    context,
    trees,
    (entry) =>
      isOfError(entry) ||
      ids.includes(entry.hint ?? "") ||
      isInLine(entry.editing) ||
      (entry.fps ? tells(entry.cmd, entry.shape) : commands.has(entry.cmd)),
    ({ errors, marks, shape }) =>
      errors.some(({ cause }) => cause.fp === fp) ||
      marks.some(({ attempt }) => tells(commandText(attempt.job), shape) || isInLine(attempt.editing)),
  );
}

/** Removes all that is stored about this repository. */
export function forgetAll(context: DiskContext): void {
  noteForgotten(context.store, context.workspace.repo);
  const ids = context.memory.rewrite((contents) => {
    const all = Array.from(contents.records.values(), ({ id }) => id);
    contents.records.clear();
    // A torn line of ours is part of what was stored. Any other is not borg's to remove.
    contents.unread = contents.unread.filter((line) => !OWN_LINE.test(line));
    return all;
  });
  eraseFromSessions(context.store, ids);
  const all = (): boolean => true;
  forgetRuns(context, runsOf(context, context.workspace.repo).trees, all, all);
}
