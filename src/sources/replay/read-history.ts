import { type Entry, isEntry } from "../../learning/journal.ts";
import { JournalFile } from "../../store/journal-file.ts";
import { journalLineOf } from "../../store/journal-lines.ts";
import { objectsIn } from "../../support/json-lines.ts";
import { historyOfJournal } from "./from-journal.ts";
import { type HistoryEvent, historyEventOf } from "./history.ts";

/** The history in a file of events, or in a journal. `skip` hears the number of each line that is neither. */
export function* historyIn(chunks: Iterable<Uint8Array>, skip: (line: number) => void): Generator<HistoryEvent> {
  // What fixed a journal's failure is only known from later lines.
  const entries: Entry[] = [];
  for (const { line, value = {} } of objectsIn(chunks)) {
    const event = historyEventOf(value);
    const logged = journalLineOf(value);
    if (event) yield event;
    else if (!logged) skip(line);
    else if (isEntry(logged)) entries.push(logged);
  }
  yield* historyOfJournal(entries);
}

export function ownHistory(store: string, tree: string): Iterable<HistoryEvent> {
  return historyOfJournal([...new JournalFile(store).latestFirst(tree)].reverse());
}
