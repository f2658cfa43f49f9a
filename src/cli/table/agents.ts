import { AGENT_NAMES } from "../../sources/agents/names.ts";
import { ANY, type Group, JSON_FLAG, NO_OPERANDS } from "../command.ts";

export const agents: Group = {
  title: "Coding agents",
  commands: [
    {
      name: "setup",
      usage: ["[--yes] [--remove]", "AGENT [--project] [--remove]"],
      summary: "Set up your shell and coding agents, or undo that",
      about:
        "Alone, it finds your shell and agents, shows what it would change, asks, and then runs `learn`. " +
        `With AGENT, one of ${AGENT_NAMES.join(", ")}, it only adds that agent's hooks. ` +
        "Everything else in each file is kept as it is.",
      operands: { least: 0, most: 1, complete: AGENT_NAMES },
      flags: [
        { name: "yes", short: "y", help: "Do not ask" },
        { name: "project", help: "Change this repository's settings, not your own" },
        { name: "remove", help: "Undo the set-up" },
      ],
      examples: ["borg setup", "borg setup claude", "borg setup codex --project", "borg setup --remove"],
      load: () => import("../commands/setup.ts"),
    },
    {
      name: "learn",
      usage: ["[AGENT|PATH...]"],
      summary: "Learn from the transcripts of your coding agents",
      about:
        "Alone, it finds those of Claude Code, Codex, Gemini CLI, opencode and Copilot CLI. It runs nothing that it reads, and adds only what is new.",
      operands: { least: 0, most: ANY, complete: "file" },
      flags: [JSON_FLAG],
      examples: ["borg learn", "borg learn codex", "borg learn ~/backup/claude --json"],
      load: () => import("../commands/learn.ts"),
    },
    {
      name: "guide",
      usage: ["[--json]", "--write [FILE]", "--check [FILE]"],
      summary: "Print what a newcomer needs: set-up in order, commands that work, facts about this machine",
      about:
        "It is Markdown, from your own records and the shared ones. FILE is AGENTS.md at the repository's root, or CLAUDE.md if only that exists.",
      operands: { least: 0, most: 1, complete: "file" },
      flags: [
        { name: "write", help: "Keep the set-up and the commands in a marked block of FILE" },
        { name: "check", help: "Exit 1 if that block is missing or stale" },
        JSON_FLAG,
      ],
      examples: ["borg guide", "borg guide --write", "borg guide --check docs/SETUP.md"],
      load: () => import("../commands/guide.ts"),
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
      about: "The tools are recall, search, show, brief, guide, note, edit and outcome. None runs a command.",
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
