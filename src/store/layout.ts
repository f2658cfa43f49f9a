import type { Tally } from "../learning/journal.ts";
import { baseName } from "../support/base-name.ts";
import { hash64 } from "../support/hash.ts";
import { xdgFolder } from "../support/xdg.ts";

/** The store's format, which is that of its memory files. docs/store.md says what a new version must still read. */
export const MEMORY_VERSION = 3;

/** The format of the lines that are exported and shared. */
export const SHARED_VERSION = 2;

/** The format of every other line and file. */
export const FORMAT_VERSION = 1;

/** The journal is started afresh at this size, and one earlier file is kept. */
export const JOURNAL_LIMIT = 4 * 1024 * 1024;

/** What a repository shares with its clones, from its root. */
export const SHARED_FILE = ".borg/scars.jsonl";

type Variables = Record<string, string | undefined>;

export function storeHome(env: Variables): string | undefined {
  return env.BORG_HOME || xdgFolder(env.XDG_DATA_HOME, env.HOME, ".local/share");
}

export function treeId(root: string): string {
  return hash64(root);
}

/** A repository's ID: a readable name, and a hash of what identifies it. */
export function repoId(root: string, identity: string): string {
  const name = baseName(root)
    .replace(/[^\w.-]+/g, "_")
    .replace(/^\./, "_");
  return `${name.slice(0, 40) || "root"}-${hash64(identity).slice(0, 8)}`;
}

/** The ID of a folder that is not in git. */
export function folderId(root: string): string {
  return repoId(root, `folder ${root}`);
}

export const paths = {
  memories: (home: string): string => `${home}/memory`,
  memory: (home: string, repo: string): string => `${home}/memory/${repo}.jsonl`,
  journal: (home: string): string => `${home}/journal/runs.jsonl`,
  olderJournal: (home: string): string => `${home}/journal/runs.1.jsonl`,
  allOpen: (home: string): string => `${home}/open`,
  open: (home: string, tree: string): string => `${home}/open/${tree}`,
  /** An empty file for each open failure that a look could end. */
  openLooks: (home: string, tree: string): string => `${home}/open/${tree}-looks`,
  /** A file for each shell and process that has told of its running commands. */
  running: (home: string, tree: string): string => `${home}/open/${tree}-running`,
  /** The root of each worktree in which a failure is open, one a line, for shells to read. */
  openRoots: (home: string): string => `${home}/open-roots`,
  sessions: (home: string): string => `${home}/sessions`,
  ledger: (home: string, session: string): string => `${home}/sessions/${hash64(session)}.jsonl`,
  /** An empty file for each word that starts the invocation that some protocol replaces. */
  launcher: (home: string, word: string): string => `${home}/launchers/${hash64(word)}`,
  /** The habits whose end a worktree's passes could show. */
  habits: (home: string, tree: string): string => `${home}/habits/${tree}`,
  /** Copies of what a memory says: its tips, if it is large, and its facts about the machine. */
  tips: (home: string, repo: string): string => `${home}/tips/${repo}.json`,
  machine: (home: string, repo: string): string => `${home}/machine/${repo}.json`,
  forgotten: (home: string, repo: string): string => `${home}/forgotten/${repo}.json`,
  /** Which release last masked a repository's memory, or the journal. */
  masked: (home: string, name: string): string => `${home}/masked/${name}`,
  /** An empty file for each thing that is said only once. */
  said: (home: string, name: string): string => `${home}/said/${hash64(name)}`,
  transcripts: (home: string): string => `${home}/transcripts.json`,
  aliases: (home: string): string => `${home}/repos`,
  locks: (home: string): string => `${home}/locks`,
  key: (home: string): string => `${home}/key`,
};

export function tallyLine(tally: Tally): string {
  return `${JSON.stringify({ v: FORMAT_VERSION, ...tally })}\n`;
}
