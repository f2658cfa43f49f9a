import { LedgerFiles } from "../../store/ledger-file.ts";
import { NAME } from "../../text/name.ts";
import type { Origin } from "../event.ts";
import { readoutView } from "../readout.ts";
import { siteAt, type Visit } from "./visit.ts";

const INSTRUCTION =
  "Across this compaction, preserve literally every open failure (the command and its error line) and every " +
  `${NAME} hint with its ID. Do not paraphrase commands, errors or IDs.`;

/** What must outlive a compaction. */
function keepsake({ session: named }: Origin, { store, session }: Visit): string {
  const readout = named ? readoutView(new LedgerFiles(store).readout(session)) : "";
  return readout ? `${INSTRUCTION}\n${readout}` : INSTRUCTION;
}

/** Forgets what the context held. Agents signal this before a compaction, after it, or both. */
export async function onCompaction(origin: Origin, visit: Visit): Promise<string> {
  visit.mind.forget(() => false);
  const { settings } = await siteAt(origin.cwd ?? "/", visit);
  return settings.quiet ? "" : keepsake(origin, visit);
}
