import { keyOf } from "../memory/records.ts";
import type { Settings } from "../settings/settings.ts";
import { Aliases } from "../store/aliases.ts";
import { JournalFile } from "../store/journal-file.ts";
import { keyedPrint } from "../store/key.ts";
import { folderId } from "../store/layout.ts";
import { MemoryFile } from "../store/memory-file.ts";
import { OpenFailureFiles } from "../store/open-failures.ts";
import { scarsElsewhere } from "../store/other-memories.ts";
import { checkout } from "../workspace/checkout.ts";
import { identify } from "../workspace/identity.ts";
import type { Worktree } from "../workspace/worktree.ts";
import { patternsOf, readerOf } from "./reader.ts";
import type { Context } from "./run.ts";

const HOUR_MS = 3_600_000;

/** Where borg stands. */
export interface Site {
  store: string;
  worktree: Worktree;
  settings: Settings;
  explain(reason: string): void;
}

/** The context of a real worktree and the store on disk. */
export interface DiskContext extends Context {
  store: string;
  memory: MemoryFile;
  journal: JournalFile;
  /** Another repository's memory. */
  memoryOf(repo: string): MemoryFile;
}

export function diskContext({ store, worktree, settings, explain }: Site): DiskContext {
  const onFault = (fault: unknown): void => explain(fault instanceof Error ? fault.message : String(fault));
  const patterns = patternsOf(settings);
  const options = { reader: readerOf(patterns), cap: settings.maxRecords, onFault };
  const memoryOf = (repo: string): MemoryFile => new MemoryFile(store, repo, options);
  const budget = { leftMs: settings.gitBudgetMs };
  const print = keyedPrint(store);

  function merge(from: string, repo: string): void {
    for (const record of memoryOf(from).all()) {
      memoryOf(repo).update(keyOf(record), (old) => (old && old.ms >= record.ms ? old : { ...record, repo }));
    }
    memoryOf(from).rewrite(({ records }) => records.clear());
  }

  const { root, tree, git } = worktree;
  const repo = git ? identify(root, { aliases: new Aliases(store, onFault), budget, merge, onFault }) : folderId(root);
  return {
    store,
    memory: memoryOf(repo),
    memoryOf,
    open: new OpenFailureFiles(store, tree, settings.openHours * HOUR_MS),
    journal: new JournalFile(store),
    workspace: checkout(worktree, { repo, store, budget, print, onFault }),
    shared: () => undefined,
    elsewhere: (fps) => scarsElsewhere(store, repo, fps),
    patterns,
    home: process.env.HOME ?? "",
    variables: process.env,
    print,
    explain,
  };
}
