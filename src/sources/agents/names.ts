export const AGENT_NAMES = ["claude", "codex", "gemini", "cursor", "opencode", "copilot"] as const;

export type AgentName = (typeof AGENT_NAMES)[number];
