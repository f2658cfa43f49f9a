import type { DiskContext } from "../app/disk-context.ts";
import { recordsHere } from "../app/records/search.ts";
import { historyEventOf } from "../sources/replay/history.ts";
import { Player } from "../sources/replay/player.ts";
import { journalLineOf } from "../store/journal-lines.ts";
import { objectsIn } from "../support/json-lines.ts";
import { EventTally } from "./event-log.ts";
import { type Diagnosis, ranked } from "./intervention.ts";
import { holdsIn, runsHere } from "./own-history.ts";
import { prescribe } from "./prescribe.ts";
import { Recurrences } from "./recurrences.ts";

export function diagnoseHere(context: DiskContext, least: number): Diagnosis {
  const seen = new Recurrences();
  for (const line of runsHere(context)) seen.add(line);
  const background = { records: recordsHere(context), held: holdsIn(context.store) };
  return { interventions: ranked(prescribe(seen, least, background)), parse_errors: 0 };
}

/** Diagnoses a journal, a history or an agent runtime's event log. Each line shows which it is from. */
export function diagnoseFile(chunks: Iterable<Uint8Array>, least: number): Diagnosis {
  const seen = new Recurrences();
  const events = new EventTally();
  const player = new Player();
  let unread = 0;
  for (const { value = {} } of objectsIn(chunks)) {
    const line = journalLineOf(value);
    const event = historyEventOf(value);
    if (line) seen.add(line);
    else if (event) for (const entry of player.play(event).entries) seen.add(entry);
    else if (typeof value.kind === "string" && !("shape" in value && "tree" in value)) events.add(value);
    else unread++;
  }
  const ofRuns = prescribe(seen, least, { records: [], held: new Map() });
  return { interventions: ranked(ofRuns, events.interventions(least)), parse_errors: unread };
}
