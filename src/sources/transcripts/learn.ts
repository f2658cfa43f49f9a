import { sessionName } from "../../app/session.ts";
import { mainJob } from "../../command/parse.ts";
import { type Entry, isEntry } from "../../learning/journal.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import { JournalFile } from "../../store/journal-file.ts";
import { TranscriptProgress } from "../../store/transcript-progress.ts";
import { reportedJobs } from "../agents/reported-jobs.ts";
import { Bookmark } from "./bookmark.ts";
import type { Found } from "./find.ts";
import { inOrder } from "./in-order.ts";
import { Places } from "./places/places.ts";
import { folderOf, Worktrees } from "./places/worktrees.ts";
import type { Action, Command } from "./transcript.ts";

/** What became of one agent's transcripts. */
export interface Sessions {
  read: number;
  unchanged: number;
  withoutCommands: number;
}

/** What one run of `learn` read and learned. */
export interface Learned {
  agents: Map<string, Sessions>;
  commands: number;
  repositories: number;
  skippedRows: number;
  /** The folders that are gone and belong to no checkout. */
  gone: Set<string>;
  /** How often each error came back after it had gone, by repository and fingerprint. */
  returns: Map<string, number>;
  records: MemoryRecord[];
}

export interface Listeners {
  onProgress(done: number, total: number): void;
  onFault(what: string, fault: unknown): void;
}

function returnCounter({ returns }: Learned): (entries: Entry[]) => void {
  const cured = new Set<string>();
  return (entries) => {
    for (const { repo, closed = [], fps = [] } of entries) {
      for (const { fp } of closed) cured.add(`${repo} ${fp}`);
      const key = `${repo} ${fps[0]}`;
      if (cured.delete(key)) returns.set(key, (returns.get(key) ?? 0) + 1);
    }
  };
}

/** A resumed or forked session repeats the rows of the first, with their times. */
function repeatFilter(): (action: Action) => boolean {
  const seen = new Set<string>();
  let now = 0;
  return (action) => {
    if (action.ms !== now) seen.clear();
    now = action.ms;
    return seen.size === seen.add(action.kind === "edit" ? action.path : `${action.cwd} ${action.command}`).size;
  };
}

function hookedSessions(store: string): Set<string> {
  const journal = new JournalFile(store).all();
  return new Set(journal.flatMap((line) => (isEntry(line) && line.via === "agent" ? line.session : [])));
}

async function playAll(
  due: Bookmark[],
  worktrees: Worktrees,
  store: string,
  learned: Learned,
  listeners: Listeners,
): Promise<void> {
  const hooked = hookedSessions(store);
  const [isRepeat, countReturns] = [repeatFilter(), returnCounter(learned)];
  const begun = new Set<Bookmark>();

  async function play(action: Command, bookmark: Bookmark): Promise<void> {
    const all = reportedJobs(action);
    const folder = folderOf(action, mainJob(all));
    const novelty = bookmark.noveltyOf(action.ms, folder);
    const session = sessionName(action.session);
    const placed = await worktrees.placed({ ...action, session }, all, folder);
    if (!placed) return void bookmark.gone.add(folder);
    const wasObserved = hooked.has(session) || all.some(({ wrapped }) => wrapped);
    const entries = placed.worktree.run(placed.command, placed.jobs, wasObserved ? "counted" : novelty);
    if (novelty === "counted") return;
    countReturns(entries);
    learned.commands++;
  }
  function fail(bookmark: Bookmark, fault: unknown): void {
    if (!bookmark.failed) listeners.onFault(bookmark.transcript.key, fault);
    bookmark.failed = true;
  }

  for await (const [bookmark, action] of inOrder(due, () => learned.skippedRows++, fail)) {
    listeners.onProgress(begun.add(bookmark).size, due.length);
    bookmark.reached = Math.max(action.ms, bookmark.reached);
    bookmark.hasCommands ||= action.kind === "command";
    if (isRepeat(action)) continue;
    try {
      if (action.kind === "edit") worktrees.edit(action);
      else await play(action, bookmark);
    } catch (fault) {
      fail(bookmark, fault);
    }
  }
}

/** Takes what is new in these transcripts through the pipeline. The store changes only at the end. */
export async function learnFrom(found: Found[], store: string, listeners: Listeners): Promise<Learned> {
  const progress = new TranscriptProgress(store);
  const bookmarks = found.map((transcript) => new Bookmark(transcript, progress));
  // Sessions that were read before also show where checkouts are. A fault comes again when the file is read.
  if (bookmarks.some((bookmark) => bookmark.hasChanged() || bookmark.goneBefore().length > 0))
    for (const bookmark of bookmarks)
      bookmark.opening = await bookmark.transcript.opening().catch(() => ({ start: 0 }));
  const places = new Places(
    store,
    bookmarks.map(({ opening }) => opening),
  );
  const due = new Set(bookmarks.filter((each) => each.hasChanged() || each.goneBefore().some((dir) => places.of(dir))));

  const worktrees = new Worktrees(store, places);
  const learned: Learned = {
    agents: new Map(),
    commands: 0,
    repositories: 0,
    skippedRows: 0,
    gone: new Set(),
    returns: new Map(),
    records: [],
  };
  if (due.size > 0) {
    await playAll([...due], worktrees, store, learned, listeners);
    learned.records = [...worktrees.memories.values()].flatMap((memory) => memory.save());
    for (const bookmark of due) bookmark.mark();
    progress.save();
  }
  for (const bookmark of bookmarks) {
    const { agent } = bookmark.transcript;
    const sessions = learned.agents.get(agent) ?? { read: 0, unchanged: 0, withoutCommands: 0 };
    sessions[!due.has(bookmark) ? "unchanged" : bookmark.hasCommands ? "read" : "withoutCommands"]++;
    learned.agents.set(agent, sessions);
    for (const folder of due.has(bookmark) ? bookmark.gone : bookmark.goneBefore()) learned.gone.add(folder);
  }
  return { ...learned, repositories: worktrees.memories.size };
}
