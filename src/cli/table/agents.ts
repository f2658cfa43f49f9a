import { AGENT_NAMES } from "../../sources/agents/names.ts";
import { type Group, JSON_FLAG, NO_OPERANDS } from "../command.ts";

export const agents: Group = {
  title: "Coding agents",
  commands: [
    {
      name: "setup",
      usage: ["AGENT [--project] [--remove]"],
      summary: "Add hooks to a coding agent's settings, or take them out",
      about: `AGENT is one of ${AGENT_NAMES.join(", ")}. Everything else in its settings is kept as it is.`,
      operands: { least: 1, most: 1, complete: AGENT_NAMES },
      flags: [
        { name: "project", help: "Change this repository's settings, not your own" },
        { name: "remove", help: "Undo the set-up" },
      ],
      examples: ["borg setup claude", "borg setup codex --project", "borg setup claude --remove"],
      load: () => import("../commands/setup.ts"),
    },
    {
      name: "readout",
      usage: ["[--session ID]"],
      summary: "Show what became of this session's hints",
      about: "Which were read, never opened, read with no outcome recorded, or held a command.",
      operands: NO_OPERANDS,
      flags: [{ name: "session", value: "ID", help: "Another session, such as an agent's" }, JSON_FLAG],
      examples: ["borg readout", "borg readout --session 6f1c2e --json"],
      load: () => import("../commands/readout.ts"),
    },
    {
      name: "mcp",
      usage: [""],
      summary: "Serve the memory over MCP, on stdin and stdout",
      about: "The tools are recall, search, show, brief, note and outcome. None runs a command.",
      operands: NO_OPERANDS,
      flags: [],
      examples: ["borg mcp"],
      load: () => import("../commands/mcp.ts"),
    },
    {
      name: "hook",
      usage: ["AGENT [EVENT]"],
      summary: "Take one event from a coding agent; this is what `setup` installs",
      about: "Reads the event on stdin, prints the agent's answer or nothing, and always exits 0.",
      operands: { least: 1, most: 2, complete: AGENT_NAMES },
      flags: [],
      examples: ["BORG_EXPLAIN=1 borg hook claude < event.json"],
      raw: true,
      load: () => import("../commands/hook.ts"),
    },
  ],
};
