import { storeHome } from "../../../store/layout.ts";
import { agentText } from "../../../support/agent-text.ts";
import { parseObject } from "../../../support/files.ts";
import { printableJson } from "../../../support/printable.ts";
import { isOn } from "../../../support/switches.ts";
import type { Agent } from "../agent.ts";
import { agentNamed, senderOf } from "../catalog.ts";
import type { AgentEvent } from "../event.ts";
import type { Payload } from "../payload.ts";
import { FACTS } from "./context-file.ts";
import { directoryOfEvent, type Explain, type HookCall, hookCallOf, siteAt } from "./hook-call.ts";
import { onFinished } from "./on-finished.ts";

type Answer = Payload | string | undefined;

/** The rarer events load their own code: the agent waits for this on every command. */
async function answerTo(event: AgentEvent, agent: Agent, payload: Payload, hookCall: HookCall): Promise<Answer> {
  const asContext = (text: string): Answer => text && agent.context(agentText(text), payload);
  switch (event.kind) {
    case "finished":
      return asContext(await onFinished(event, hookCall));
    case "started":
      return asContext(await (await import("./on-started.ts")).onStarted(event, hookCall));
    case "compacting": {
      const text = await (await import("./compaction.ts")).onCompaction(event, hookCall);
      return text && agent.summary?.(agentText(text));
    }
    case "edited":
      hookCall.contextFile.forget((key) => key !== FACTS.streak);
      return undefined;
    case "proposed": {
      const cwd = directoryOfEvent(event);
      const { settings } = await siteAt(cwd, hookCall);
      const holds = agent.deny && settings.hold && !settings.quiet;
      const reason = holds && (await (await import("./hold.ts")).reasonToHold(event.command, cwd, hookCall));
      if (reason) return agent.deny?.(agentText(reason));
      if (agent.untimed)
        hookCall.contextFile.update((facts) => facts.set(FACTS.began(event.command), { ms: Date.now() }));
      return undefined;
    }
  }
}

/** What to print for one event of an agent's: one JSON object, plain text before a compaction, or nothing. */
export async function respond([name = "", eventName]: string[], input: string, explain: Explain): Promise<string> {
  function silence(reason: string): string {
    explain(`the event is not used: ${reason}`);
    return "";
  }
  if (isOn("BORG_DISABLE")) return silence("BORG_DISABLE is set");
  const store = storeHome(process.env);
  if (!store) return silence("there is no store: neither BORG_HOME nor HOME is set");
  const installedFor = agentNamed(name);
  if (!installedFor) return silence(`"${name}" is not an agent that has hooks`);
  const payload = parseObject(input);
  if (!payload) return silence("it is not a JSON object");
  const agent = senderOf(payload, installedFor);
  const event = agent.read(payload, eventName);
  if (!event) return silence(`it is not a command, an edit, a start or a compaction as ${agent.title} reports them`);

  const answer = await answerTo(event, agent, payload, hookCallOf(event, store, name, explain));
  return typeof answer === "object" ? printableJson(answer) : (answer ?? "");
}
