import { sessionName } from "../../app/session.ts";
import { mainJob } from "../../command/parse.ts";
import { type Entry, isEntry } from "../../learning/journal.ts";
import type { MemoryRecord } from "../../learning/records.ts";
import { JournalFile } from "../../store/journal-file.ts";
import { TranscriptProgress } from "../../store/transcript-progress.ts";
import { directoryOf } from "../../workspace/locate.ts";
import { reportedJobs } from "../agents/reported-jobs.ts";
import type { Found } from "./find.ts";
import { inOrder } from "./in-order.ts";
import type { Action, Command } from "./transcript.ts";
import { Worktrees } from "./worktrees.ts";

/** What one run of `learn` read and learned. */
export interface Learned {
  /** By agent. */
  sessions: Record<string, number>;
  commands: number;
  repositories: number;
  skipped: { unchanged: number; rows: number; goneCheckouts: number };
  /** How often each error came back after it had gone, by repository and fingerprint. */
  returns: Map<string, number>;
  records: MemoryRecord[];
}

export interface Listeners {
  onProgress(done: number, total: number): void;
  onFault(what: string, fault: unknown): void;
}

async function play(action: Command, news: boolean, worktrees: Worktrees): Promise<Entry[]> {
  const cwd = worktrees.placeOf(action.cwd)?.cwd;
  if (!cwd) {
    worktrees.gone.add(action.cwd);
    return [];
  }
  const all = reportedJobs(action);
  const main = mainJob(all);
  const root = main && worktrees.placeOf(directoryOf(main, cwd))?.root;
  // What ran under borg has been counted.
  const isNews = news && !all.some(({ wrapped }) => wrapped);
  return root
    ? (await worktrees.at(root)).run({ ...action, session: sessionName(action.session) }, all, cwd, isNews)
    : [];
}

function countReturns(entries: Entry[], cured: Set<string>, { returns }: Learned): void {
  for (const { repo, closed = [], fps = [] } of entries) {
    for (const { fp } of closed) cured.add(`${repo} ${fp}`);
    const key = `${repo} ${fps[0]}`;
    if (cured.delete(key)) returns.set(key, (returns.get(key) ?? 0) + 1);
  }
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

/** Takes what is new in these transcripts through the pipeline. The store changes only at the end. */
export async function learnFrom(found: Found[], store: string, { onProgress, onFault }: Listeners): Promise<Learned> {
  const progress = new TranscriptProgress(store);
  const fresh = found.filter(({ key, stamp }) => progress.get(key)?.[0] !== stamp);
  const skipped = { unchanged: found.length - fresh.length, rows: 0, goneCheckouts: 0 };
  const learned: Learned = { sessions: {}, commands: 0, repositories: 0, skipped, returns: new Map(), records: [] };
  if (fresh.length === 0) return learned;

  const hooked = new Set(
    new JournalFile(store).all().flatMap((line) => (isEntry(line) && line.via === "agent" ? line.session : [])),
  );
  const worktrees = new Worktrees(store);
  const reached = new Map<Found, number>();
  const failed = new Set<Found>();
  const cured = new Set<string>();
  const isRepeat = repeatFilter();
  function fail(transcript: Found, fault: unknown): void {
    if (failed.size < failed.add(transcript).size) onFault(transcript.key, fault);
  }
  for (const [transcript, action] of inOrder(fresh, () => skipped.rows++, fail)) {
    reached.set(transcript, Math.max(action.ms, reached.get(transcript) ?? 0));
    onProgress(reached.size, fresh.length);
    if (isRepeat(action)) continue;
    const unread = action.ms > (progress.get(transcript.key)?.[1] ?? 0);
    try {
      if (action.kind === "edit") {
        const [worktree, path] = worktrees.holding(action.path) ?? [];
        if (path) worktree?.edit({ ...action, path });
        continue;
      }
      const entries = await play(action, unread && !hooked.has(sessionName(action.session)), worktrees);
      if (unread) countReturns(entries, cured, learned);
      learned.commands += Number(unread);
    } catch (fault) {
      fail(transcript, fault);
    }
  }

  learned.records = [...worktrees.memories.values()].flatMap((memory) => memory.save());
  for (const transcript of fresh) {
    const { key, stamp, agent } = transcript;
    // One that could not be read to its end is tried again next time.
    progress.set(key, [
      failed.has(transcript) ? "" : stamp,
      Math.max(reached.get(transcript) ?? 0, progress.get(key)?.[1] ?? 0),
    ]);
    learned.sessions[agent] = (learned.sessions[agent] ?? 0) + 1;
  }
  progress.save();
  skipped.goneCheckouts = worktrees.gone.size;
  return { ...learned, repositories: worktrees.memories.size };
}
