import type { MemoryRecord } from "../../learning/records.ts";
import { TranscriptProgress } from "../../store/transcript-progress.ts";
import { Bookmark } from "./bookmark.ts";
import type { Found } from "./find.ts";
import { Places } from "./places/places.ts";
import { Worktrees } from "./places/worktrees.ts";
import { type Listeners, type Played, playAll } from "./play.ts";

/** What became of one agent's transcripts. */
export interface Sessions {
  read: number;
  unchanged: number;
  withoutCommands: number;
}

/** What one run of `learn` read and learned. */
export interface Learned extends Played {
  agents: Map<string, Sessions>;
  repositories: number;
  /** The folders that are gone and belong to no checkout. */
  gone: Set<string>;
  records: MemoryRecord[];
}

async function placesOf(bookmarks: Bookmark[], store: string): Promise<Places> {
  // Sessions that were read before also show where checkouts are. A fault comes again when the file is read.
  if (bookmarks.some((bookmark) => bookmark.hasChanged() || bookmark.goneBefore().length > 0))
    for (const bookmark of bookmarks)
      bookmark.opening = await bookmark.transcript.opening().catch(() => ({ start: 0 }));
  return new Places(
    store,
    bookmarks.map(({ opening }) => opening),
  );
}

function sessionsOf(bookmarks: Bookmark[], due: Set<Bookmark>): Map<string, Sessions> {
  const agents = new Map<string, Sessions>();
  for (const bookmark of bookmarks) {
    const sessions = agents.get(bookmark.transcript.agent) ?? { read: 0, unchanged: 0, withoutCommands: 0 };
    sessions[!due.has(bookmark) ? "unchanged" : bookmark.hasCommands ? "read" : "withoutCommands"]++;
    agents.set(bookmark.transcript.agent, sessions);
  }
  return agents;
}

/** Learns what is new in these transcripts. The store changes only at the end. */
export async function learnFrom(found: Found[], store: string, listeners: Listeners): Promise<Learned> {
  const progress = new TranscriptProgress(store);
  const bookmarks = found.map((transcript) => new Bookmark(transcript, progress));
  const places = await placesOf(bookmarks, store);
  const due = new Set(bookmarks.filter((each) => each.hasChanged() || each.goneBefore().some((dir) => places.of(dir))));
  const worktrees = new Worktrees(store, places);
  const played = await playAll([...due], worktrees, store, listeners);

  const records = [...worktrees.memories.values()].flatMap((memory) => memory.save());
  for (const bookmark of due) bookmark.mark();
  if (due.size > 0) progress.save();
  const gone = new Set(bookmarks.flatMap((each) => (due.has(each) ? [...each.gone] : each.goneBefore())));
  return { ...played, agents: sessionsOf(bookmarks, due), repositories: worktrees.memories.size, gone, records };
}
