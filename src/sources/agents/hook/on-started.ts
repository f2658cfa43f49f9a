import { diskContext } from "../../../app/disk-context.ts";
import { recordsHere } from "../../../app/records/search.ts";
import { isListed } from "../../../learning/records.ts";
import { MARK } from "../../../support/name.ts";
import { briefOf } from "../../../views/brief.ts";
import type { Origin, Started } from "../event.ts";
import { onCompaction } from "./compaction.ts";
import { FACTS } from "./context-file.ts";
import { directoryOfEvent, type HookCall, siteAt } from "./hook-call.ts";
import { isEcho } from "./reports.ts";

/** An agent waits for its brief, and each shared line costs a reading. */
const SHARED_LINES = 500;

async function briefFor(origin: Origin, hookCall: HookCall): Promise<string> {
  const site = await siteAt(directoryOfEvent(origin), hookCall);
  const { text } = briefOf(
    site.settings.quiet ? [] : recordsHere(diskContext(site), SHARED_LINES).filter(isListed),
    "",
    site.worktree.root,
  );
  const echo = text && hookCall.contextFile.update((facts) => isEcho(facts, ["started"], false, hookCall.via));
  return text && !echo ? `${MARK}brief. ${text}` : "";
}

/** A context starts with the brief, and after a compaction with what had to outlive it. */
export async function onStarted(event: Origin & Started, hookCall: HookCall): Promise<string> {
  if (event.after === "nothing") hookCall.contextFile.forget((key) => key === FACTS.lastReport);
  const kept = event.after === "compaction" ? await onCompaction(event, hookCall) : "";
  const brief = await briefFor(event, hookCall).catch(hookCall.explain);
  return [kept, brief].filter(Boolean).join("\n");
}
