import { existsSync } from "node:fs";
import { keyOf } from "../learning/records.ts";
import { secretMask } from "../secrets/mask.ts";
import type { Settings } from "../settings/settings.ts";
import { Aliases } from "../store/aliases.ts";
import { HabitsFile } from "../store/guide/habits.ts";
import { JournalFile } from "../store/journal-file.ts";
import { keyedPrint } from "../store/key.ts";
import { folderId } from "../store/layout.ts";
import { LedgerFiles } from "../store/ledger-file.ts";
import { MemoryFile } from "../store/memory-file.ts";
import { OpenFailureFiles } from "../store/open-failures.ts";
import { foreignMemory, scarsElsewhere } from "../store/other-memories.ts";
import { RunningFiles } from "../store/running-files.ts";
import { SharedFile } from "../store/sharing/shared-file.ts";
import { checkout } from "../workspace/checkout.ts";
import { dotenvText } from "../workspace/dotenv.ts";
import { identify } from "../workspace/identity.ts";
import type { Worktree } from "../workspace/worktree.ts";
import type { Context } from "./context.ts";
import { thisMachine } from "./guide/machine.ts";
import { patternsOf } from "./patterns.ts";
import { readerOf } from "./reader.ts";

const HOUR_MS = 3_600_000;

/** Where borg stands. */
export interface Site {
  store: string;
  worktree: Worktree;
  settings: Settings;
  /** Hears a reason, or a fault that was swallowed. */
  explain(reason: unknown): void;
}

/** The context of a real worktree and the store on disk. */
export interface DiskContext extends Context {
  store: string;
  memory: MemoryFile;
  journal: JournalFile;
  ledger: LedgerFiles;
  shared: SharedFile;
  running: RunningFiles;
  settings: Settings;
  /** The name of today's fingerprinter. */
  reader: string;
  /** Any repository's memory. Another's settings, and so its fingerprints, may not be this one's: it is not re-keyed. */
  memoryOf(repo: string): MemoryFile;
  /** Does bookkeeping whose failure, as in a read-only store, must not fail the request. */
  aside(work: () => void): void;
}

export function diskContext({ store, worktree, settings, explain }: Site): DiskContext {
  const onFault = explain;
  const patterns = patternsOf(settings);
  const options = { reader: readerOf(patterns), cap: settings.maxRecords, onFault };
  const memoryOf = (repo: string): MemoryFile => new MemoryFile(store, repo, options);
  const budget = { leftMs: settings.gitBudgetMs };
  const print = keyedPrint(store);

  function merge(from: string, repo: string): void {
    if (!existsSync(memoryOf(from).path)) return;
    for (const record of memoryOf(from).all()) {
      memoryOf(repo).update(keyOf(record), (old) => (old && old.ms >= record.ms ? old : { ...record, repo }));
    }
    memoryOf(from).rewrite(({ records }) => records.clear());
  }

  const dotenvs = new Map<string, string>();
  function dotenvIn(folder: string): string {
    const text = dotenvs.get(folder) ?? dotenvText(folder);
    dotenvs.set(folder, text);
    return text;
  }

  const { root, tree, git } = worktree;
  const repo = git ? identify(root, { aliases: new Aliases(store, onFault), budget, merge, onFault }) : folderId(root);
  const memory = memoryOf(repo);
  const openMs = settings.openHours * HOUR_MS;
  const running = new RunningFiles(store, tree, openMs);
  function aside(work: () => void): void {
    try {
      work();
    } catch (fault) {
      onFault(fault);
    }
  }
  const journal: JournalFile = new JournalFile(store, () => {
    memory.maskOnce();
    aside(() => journal.maskOnce());
  });
  return {
    store,
    settings,
    reader: options.reader.name,
    memory,
    memoryOf: (other) => (other === repo ? memory : foreignMemory(store, other, options)),
    aside,
    open: new OpenFailureFiles(store, root, openMs),
    running,
    services: () => running.entries(),
    journal,
    workspace: checkout(worktree, { repo, store, budget, print, onFault }),
    ledger: new LedgerFiles(store),
    shared: new SharedFile(root, { repo, patterns, reader: options.reader.name, onFault }),
    habits: new HabitsFile(store, tree),
    machine: thisMachine(root),
    elsewhere: (fps) => scarsElsewhere(store, repo, fps),
    patterns,
    home: process.env.HOME ?? "",
    mask(text = "", variables = null, folders = []) {
      const all = variables && variables !== process.env ? { ...process.env, ...variables } : process.env;
      return secretMask(all, [...[...new Set([root, ...folders])].map(dotenvIn), text].join("\n"));
    },
    print,
    explain,
  };
}
