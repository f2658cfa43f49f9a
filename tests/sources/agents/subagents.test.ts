import { expect, test } from "bun:test";
import { Repository, World } from "../../world.ts";
import { Speaker, teachProtocol } from "./speakers.ts";

const STARTS = {
  claude: (id) => ({ hook_event_name: "SubagentStart", agent_id: id, agent_type: "general-purpose" }),
  codex: (id) => ({ hook_event_name: "SubagentStart", agent_id: id, agent_type: "default" }),
  copilot: (id) => ({ agentId: id, agentName: "general-purpose" }),
};

test.each(Object.keys(STARTS))("each subagent of %s gets the session's brief", (agent) => {
  const repo = new Repository();
  for (const _ of [1, 2]) teachProtocol(repo);
  const speaker = new Speaker(repo, agent);
  const brief = speaker.start();
  expect(brief).toContain("RATES=1 make");
  expect(["one", "two"].map((id) => speaker.told(STARTS[agent](id)))).toEqual([brief, brief]);
});

test.each([
  ["claude", ".claude/settings.json", "SubagentStart"],
  ["codex", ".codex/hooks.json", "SubagentStart"],
  ["copilot", ".copilot/hooks/borg.json", "subagentStart"],
])("doctor says when an earlier set-up of %s lacks the hook, and setup adds it", (agent, file, event) => {
  const world = new World();
  const path = `${world.home}/${file}`;
  world.ok(`borg setup ${agent}`);
  const settings = JSON.parse(world.read(path));
  delete settings.hooks[event];
  world.write(path, JSON.stringify(settings));
  expect(world.sh("borg doctor").out).toContain(`is out of date: it lacks ${event}`);
  expect(world.ok(`borg setup ${agent}; borg doctor`)).not.toContain("out of date");
});
