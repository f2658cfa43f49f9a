import type { DiskContext } from "../../../app/disk-context.ts";
import { findRecord } from "../../../app/records/lookup.ts";
import { VERDICTS } from "../../../app/records/outcome.ts";
import type { Job } from "../../../command/job.ts";
import type { Entry } from "../../../learning/journal.ts";
import type { HintEvent } from "../../../learning/ledger.ts";
import { baseName } from "../../../support/base-name.ts";
import { isBorg } from "../../../support/name.ts";
import type { Result } from "../event.ts";
import { FACTS } from "./context-file.ts";
import type { HookCall } from "./hook-call.ts";

// Most agents give their shell no session variable, so a borg that runs there writes to another session's ledger.

function actionOf({ text }: Job): { deed: HintEvent; id: string } | undefined {
  const words = text.split(/\s+/).map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  const [program = "", command, id, verdict] = words.filter((word) => word !== "--json");
  if (!isBorg(baseName(program)) || !id) return undefined;
  if (command === "show") return { deed: "opened", id };
  return command === "outcome" && VERDICTS.some((each) => each === verdict) ? { deed: "acted", id } : undefined;
}

/** Puts each `borg show` and `borg outcome` of a command line into the ledger of the agent's session. */
export function attributeCalls(jobs: Job[], { exit, output }: Result, context: DiskContext, session: string): void {
  for (const job of jobs) {
    const call = actionOf(job);
    if (!call) continue;
    context.aside(() => {
      const { id } = findRecord(context, call.id, session);
      // Both commands print the ID, which shows that they ran where the status cannot.
      if ((exit === 0 && job.status === "known") || output.includes(id)) context.ledger.add(session, call.deed, id);
    });
  }
}

/** Does the same for what a `borg run` or `borg recall` inside the command told, and saw followed. */
export function attributeEntries(
  entries: Entry[],
  spoke: boolean,
  context: DiskContext,
  { session, contextFile }: HookCall,
): void {
  context.aside(() => {
    for (const { hint, untold, followed = [] } of entries) {
      for (const id of followed) context.ledger.add(session, "acted", id);
      // A hint that went into a file or /dev/null never reached the model.
      if (!hint || untold || !spoke) continue;
      context.ledger.add(session, "named", hint);
      contextFile.claim(FACTS.told(hint));
    }
  });
}
