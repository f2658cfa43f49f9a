import { sessionName } from "../../app/session.ts";
import type { Job } from "../../command/job.ts";
import { mainJob } from "../../command/parse.ts";
import { type Entry, isEntry } from "../../learning/journal.ts";
import { JournalFile } from "../../store/journal-file.ts";
import { reportedJobs } from "../agents/reported-jobs.ts";
import type { Bookmark } from "./bookmark.ts";
import { inOrder } from "./in-order.ts";
import { folderOf, type Worktrees } from "./places/worktrees.ts";
import type { Action, Command } from "./transcript.ts";

const PARSED = { most: 256, longest: 500 };

/** What the transcripts held, apart from what they taught. */
export interface Played {
  commands: number;
  skippedRows: number;
  /** How often each error came back after it had gone, by repository and fingerprint. */
  returns: Map<string, number>;
}

export interface Listeners {
  onProgress(done: number, total: number): void;
  onFault(what: string, fault: unknown): void;
}

/** An agent runs the same test command again and again, and parsing costs a fifth of a run. */
function jobParser(): (action: Command) => Job[] {
  const parsed = new Map<string, Job[]>();
  return (action) => {
    if (action.background || action.command.length > PARSED.longest) return reportedJobs(action);
    if (parsed.size > PARSED.most) parsed.clear();
    const jobs = parsed.get(action.command) ?? reportedJobs(action);
    parsed.set(action.command, jobs);
    return jobs;
  };
}

function returnCounter({ returns }: Played): (entries: Entry[]) => void {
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

/** Takes the actions of these transcripts through the pipeline, in the order of their times. */
export async function playAll(
  due: Bookmark[],
  worktrees: Worktrees,
  store: string,
  listeners: Listeners,
): Promise<Played> {
  const played: Played = { commands: 0, skippedRows: 0, returns: new Map() };
  const hooked = due.length > 0 ? hookedSessions(store) : new Set();
  const [isRepeat, jobsOf, countReturns] = [repeatFilter(), jobParser(), returnCounter(played)];
  const begun = new Set<Bookmark>();

  async function play(action: Command, bookmark: Bookmark): Promise<void> {
    const all = jobsOf(action);
    const folder = folderOf(action, mainJob(all));
    const novelty = bookmark.noveltyOf(action.ms, folder);
    const session = sessionName(action.session);
    const placed = await worktrees.placed({ ...action, session }, all, folder);
    if (!placed) return void bookmark.gone.add(folder);
    const wasObserved = hooked.has(session) || all.some(({ wrapped }) => wrapped);
    const entries = placed.worktree.run(placed.command, placed.jobs, wasObserved ? "counted" : novelty);
    if (novelty === "counted") return;
    countReturns(entries);
    played.commands++;
  }
  function fail(bookmark: Bookmark, fault: unknown): void {
    if (!bookmark.failed) listeners.onFault(bookmark.transcript.path ?? bookmark.transcript.key, fault);
    bookmark.failed = true;
  }

  for await (const [bookmark, action] of inOrder(due, () => played.skippedRows++, fail)) {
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
  return played;
}
