import type { Bookmark } from "./bookmark.ts";
import type { Action } from "./transcript.ts";

interface Open {
  bookmark: Bookmark;
  rest: AsyncIterator<Action>;
  next: Action;
}

/** Past this many sessions that overlap, the next waits its turn. Each holds a descriptor and a buffer. */
const MOST_OPEN = 128;
/** A decoder holds a few megabytes more. */
const MOST_COMPRESSED = 12;

function hasRoom(open: Open[], { transcript }: Bookmark): boolean {
  const decoders = transcript.compressed ? open.filter(({ bookmark }) => bookmark.transcript.compressed).length : 0;
  return open.length < MOST_OPEN && decoders < MOST_COMPRESSED;
}

/** The actions of many sessions by their time. A transcript is opened only when its start is reached. */
export async function* inOrder(
  bookmarks: Bookmark[],
  onSkip: () => void,
  onFault: (bookmark: Bookmark, fault: unknown) => void,
): AsyncGenerator<[Bookmark, Action]> {
  const waiting = bookmarks.toSorted((a, b) => b.opening.start - a.opening.start);
  /** The earliest last. */
  const open: Open[] = [];
  async function advance(bookmark: Bookmark, rest: AsyncIterator<Action>): Promise<void> {
    try {
      const next: Action | undefined = (await rest.next()).value;
      if (next) open.splice(open.findLastIndex((other) => other.next.ms >= next.ms) + 1, 0, { bookmark, rest, next });
    } catch (fault) {
      onFault(bookmark, fault);
    }
  }

  for (;;) {
    const [due, earliest] = [waiting.at(-1), open.at(-1)];
    if (due && (!earliest || (due.opening.start <= earliest.next.ms && hasRoom(open, due)))) {
      waiting.pop();
      await advance(due, due.transcript.actions(onSkip)[Symbol.asyncIterator]());
    } else if (earliest) {
      open.pop();
      yield [earliest.bookmark, earliest.next];
      await advance(earliest.bookmark, earliest.rest);
    } else return;
  }
}
