import type { Action, Transcript } from "./transcript.ts";

interface Open<Some> {
  transcript: Some;
  rest: Iterator<Action>;
  next: Action;
}

/** Past this many sessions that overlap, the next waits its turn. Each holds a descriptor and a buffer. */
const MOST_OPEN = 128;

/** The actions of many sessions by their time. A transcript is opened only when its start is reached. */
export function* inOrder<Some extends Transcript>(
  transcripts: Some[],
  onSkip: () => void,
  onFault: (transcript: Some, fault: unknown) => void,
): Generator<[Some, Action]> {
  function guarded<Result>(transcript: Some, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (fault) {
      onFault(transcript, fault);
      return undefined;
    }
  }
  const waiting = transcripts
    .map((transcript) => ({ transcript, start: guarded(transcript, transcript.start) ?? 0 }))
    .sort((a, b) => b.start - a.start);
  /** The earliest last. */
  const open: Open<Some>[] = [];
  function advance(transcript: Some, rest: Iterator<Action>): void {
    const next: Action | undefined = guarded(transcript, () => rest.next().value);
    if (next) open.splice(open.findLastIndex((other) => other.next.ms >= next.ms) + 1, 0, { transcript, rest, next });
  }

  for (;;) {
    const [due, earliest] = [waiting.at(-1), open.at(-1)];
    if (due && (!earliest || (due.start <= earliest.next.ms && open.length < MOST_OPEN))) {
      waiting.pop();
      advance(due.transcript, due.transcript.actions(onSkip)[Symbol.iterator]());
    } else if (earliest) {
      open.pop();
      yield [earliest.transcript, earliest.next];
      advance(earliest.transcript, earliest.rest);
    } else return;
  }
}
