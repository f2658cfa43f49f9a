import { parseObject } from "../../store/files.ts";
import { storeHome } from "../../store/layout.ts";
import { printableJson } from "../../text/printable.ts";
import { isOn } from "../../text/switches.ts";
import type { Agent } from "../agent.ts";
import { agentNamed, senderOf } from "../catalog.ts";
import type { AgentEvent } from "../event.ts";
import type { Payload } from "../payload.ts";
import { FACTS } from "./context-file.ts";
import { onFinished } from "./on-finished.ts";
import { directoryOfEvent, type Explain, siteAt, type Visit, visitOf } from "./visit.ts";

type Answer = Payload | string | undefined;

/** The rarer events load their own code: the agent waits for this on every command. */
async function answerTo(event: AgentEvent, agent: Agent, payload: Payload, visit: Visit): Promise<Answer> {
  const asContext = (text: string): Answer => text && agent.context(text, payload);
  switch (event.kind) {
    case "finished":
      return asContext(await onFinished(event, visit));
    case "started":
      return asContext(await (await import("./on-started.ts")).onStarted(event, visit));
    case "compacting": {
      const text = await (await import("./compaction.ts")).onCompaction(event, visit);
      return text && agent.summary?.(text);
    }
    case "edited":
      visit.mind.forget((key) => key !== FACTS.streak);
      return undefined;
    case "proposed": {
      const cwd = directoryOfEvent(event);
      const { settings } = await siteAt(cwd, visit);
      const holds = agent.deny && settings.hold && !settings.quiet;
      const reason = holds && (await (await import("./hold.ts")).reasonToHold(event.command, cwd, visit));
      if (reason) return agent.deny?.(reason);
      if (agent.untimed) visit.mind.update((facts) => facts.set(FACTS.began(event.command), { ms: Date.now() }));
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

  const answer = await answerTo(event, agent, payload, visitOf(event, store, name, explain));
  return typeof answer === "object" ? printableJson(answer) : (answer ?? "");
}
