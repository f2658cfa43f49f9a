import type { Context } from "../../../app/context.ts";
import { diskContext } from "../../../app/disk-context.ts";
import { placed } from "../../../app/placed.ts";
import { knowledgeOf } from "../../../app/recall.ts";
import { isIgnored } from "../../../command/ignored.ts";
import { commandText, isKnownTool, settingsText } from "../../../command/job.ts";
import { scriptJobs } from "../../../command/script.ts";
import { invocationOf } from "../../../learning/episodes/attempt.ts";
import { isIncidental } from "../../../learning/episodes/variables.ts";
import { predatesChange } from "../../../learning/fix/change.ts";
import { type Hint, protocolHint } from "../../../learning/recall/hint.ts";
import type { Ran } from "../../../learning/run.ts";
import { quotedCommand } from "../../../views/wording.ts";
import { directoryOf } from "../../../workspace/locate.ts";
import { hintLine } from "../hint-line.ts";
import { FACTS } from "./context-file.ts";
import { type HookCall, siteAt } from "./hook-call.ts";

/** The protocol that replaced this very invocation. A stranger's record never stops anything. */
function replacement(ran: Ran, context: Context): Hint | undefined {
  const hint = protocolHint(ran, knowledgeOf(context), () => true);
  const record = hint?.record;
  if (record?.kind !== "protocol" || record.origin !== "own" || !record.change) return undefined;
  // With a setting of its own, it is an invocation that has never been tried.
  if (
    ran.attempt.job.settings.some((own) => !isIncidental(own.name) && !record.failed_cmd.includes(settingsText([own])))
  )
    return undefined;
  return predatesChange(record.change, invocationOf(ran.attempt), ran.env) ? hint : undefined;
}

/** Why a command should not run as it is. Each reason is given once in a context, so that a retry goes through. */
export async function reasonToHold(command: string, cwd: string, hookCall: HookCall): Promise<string | undefined> {
  const { session, contextFile } = hookCall;
  const jobs = scriptJobs(command);
  const now = Date.now();
  for (const job of jobs.filter((each) => isKnownTool(each) && !each.idle)) {
    const site = await siteAt(directoryOf(job, cwd), hookCall);
    if (isIgnored(job, site.settings.ignore)) continue;
    const context = diskContext(site);
    const ran = placed(job, { jobs, cwd, env: null, session, start: now, end: now }, context);
    const hint = ran && replacement(ran, context);
    // A hold that cannot be noted would stop the retry too.
    if (!hint || !contextFile.claim(FACTS.held(hint.record.id))) continue;
    contextFile.claim(FACTS.told(hint.record.id));
    context.aside(() => context.ledger.add(session, "held", hint.record.id));
    const failed = quotedCommand(commandText(ran.attempt.job));
    return `${hintLine(hint)} ${failed} has failed here and was stopped this once; the same command will run if repeated.`;
  }
  return undefined;
}
