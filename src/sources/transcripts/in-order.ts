import type { Bookmark } from "./bookmark.ts";
import type { Action } from "./transcript.ts";

interface Open {
  bookmark: Bookmark;
  /** Undefined once all has been read. */
  rest: AsyncIterator<Action> | undefined;
  ahead: Action[];
}

/** Past this many sessions that overlap, the next waits its turn. Each holds a descriptor and a buffer. */
const MOST_OPEN = 128;
/** A decoder holds some megabytes. Most sessions' actions take less, so they are read ahead and it is freed. */
const MOST_DECODERS = 8;
const AHEAD_CHARACTERS = 256 * 1024;
const ACTION_OVERHEAD = 200;

function hasRoom(open: Open[], { transcript }: Bookmark): boolean {
  const decoders = transcript.compressed
    ? open.filter(({ bookmark, rest }) => rest && bookmark.transcript.compressed)
    : [];
  return open.length < MOST_OPEN && decoders.length < MOST_DECODERS;
}

function sizeOf(action: Action): number {
  const size = action.kind === "edit" ? JSON.stringify(action).length : action.command.length + action.output.length;
  return size + ACTION_OVERHEAD;
}

async function readAhead(session: Open): Promise<void> {
  for (let size = 0; session.rest && size < AHEAD_CHARACTERS; ) {
    const { done, value } = await session.rest.next();
    if (done) session.rest = undefined;
    else session.ahead.push(value);
    size += !done && session.bookmark.transcript.compressed ? sizeOf(value) : AHEAD_CHARACTERS;
  }
}

function nextTime({ ahead }: Open): number {
  return ahead[0]?.ms ?? 0;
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
  async function enqueue(session: Open): Promise<void> {
    try {
      if (session.ahead.length === 0) await readAhead(session);
    } catch (fault) {
      session.rest = undefined;
      onFault(session.bookmark, fault);
    }
    if (session.ahead.length > 0)
      open.splice(open.findLastIndex((other) => nextTime(other) >= nextTime(session)) + 1, 0, session);
  }

  for (;;) {
    const [due, earliest] = [waiting.at(-1), open.at(-1)];
    if (due && (!earliest || (due.opening.start <= nextTime(earliest) && hasRoom(open, due)))) {
      waiting.pop();
      await enqueue({ bookmark: due, rest: due.transcript.actions(onSkip)[Symbol.asyncIterator](), ahead: [] });
    } else if (earliest) {
      open.pop();
      yield [earliest.bookmark, earliest.ahead.shift() as Action];
      await enqueue(earliest);
    } else return;
  }
}
