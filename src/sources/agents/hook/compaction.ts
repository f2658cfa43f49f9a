import { LedgerFiles } from "../../../store/ledger-file.ts";
import { NAME } from "../../../support/name.ts";
import type { Origin } from "../event.ts";
import { readoutView } from "../readout.ts";
import { type HookCall, siteAt } from "./hook-call.ts";

const INSTRUCTION =
  "Across this compaction, preserve literally every open failure (the command and its error line) and every " +
  `${NAME} hint with its ID. Do not paraphrase commands, errors or IDs.`;

/** What must outlive a compaction. */
function keepsake({ session: named }: Origin, { store, session }: HookCall): string {
  const readout = named ? readoutView(new LedgerFiles(store).readout(session)) : "";
  return readout ? `${INSTRUCTION}\n${readout}` : INSTRUCTION;
}

/** Forgets what the context held. Agents signal this before a compaction, after it, or both. */
export async function onCompaction(origin: Origin, hookCall: HookCall): Promise<string> {
  hookCall.contextFile.forget(() => false);
  const { settings } = await siteAt(origin.cwd ?? "/", hookCall);
  return settings.quiet ? "" : keepsake(origin, hookCall);
}
