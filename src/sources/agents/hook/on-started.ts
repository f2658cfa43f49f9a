import { diskContext } from "../../../app/disk-context.ts";
import { briefHere } from "../../../app/guide/known.ts";
import { MARK } from "../../../support/name.ts";
import type { Origin, Started } from "../event.ts";
import { onCompaction } from "./compaction.ts";
import { FACTS } from "./context-file.ts";
import { directoryOfEvent, type HookCall, siteAt } from "./hook-call.ts";
import { isEcho } from "./reports.ts";

async function briefFor(origin: Origin, hookCall: HookCall): Promise<string> {
  const site = await siteAt(directoryOfEvent(origin), hookCall);
  const text = site.settings.quiet ? "" : briefHere(diskContext(site)).text;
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
