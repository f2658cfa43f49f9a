import { diskContext } from "../../app/disk-context.ts";
import { search } from "../../app/records/search.ts";
import { MARK } from "../../text/name.ts";
import { briefOf } from "../../views/brief.ts";
import type { Origin, Started } from "../event.ts";
import { onCompaction } from "./compaction.ts";
import { FACTS } from "./context-file.ts";
import { isEcho } from "./reports.ts";
import { directoryOfEvent, siteAt, type Visit } from "./visit.ts";

async function briefFor(origin: Origin, visit: Visit): Promise<string> {
  const site = await siteAt(directoryOfEvent(origin), visit);
  const { text } = briefOf(site.settings.quiet ? [] : search(diskContext(site), [], false), "", site.worktree.root);
  const echo = text && visit.mind.update((facts) => isEcho(facts, ["started"], false, visit.via));
  return text && !echo ? `${MARK}brief. ${text}` : "";
}

/** A context starts with the brief, and after a compaction with what had to outlive it. */
export async function onStarted(event: Origin & Started, visit: Visit): Promise<string> {
  if (event.after === "nothing") visit.mind.forget((key) => key === FACTS.lastReport);
  const kept = event.after === "compaction" ? await onCompaction(event, visit) : "";
  const brief = await briefFor(event, visit).catch(visit.explain);
  return [kept, brief].filter(Boolean).join("\n");
}
