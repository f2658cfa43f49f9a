import { terminalSession } from "../process/terminal-session.ts";
import { printable } from "../support/printable.ts";

const AGENT_SESSIONS = ["CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "COPILOT_AGENT_SESSION_ID", "GEMINI_SESSION_ID"];
const TERMINAL_SESSIONS = [
  "TMUX_PANE",
  "ZELLIJ_PANE_ID",
  "TERM_SESSION_ID",
  "WT_SESSION",
  "WEZTERM_PANE",
  "KITTY_WINDOW_ID",
];

export function sessionName(given: string): string {
  return printable(given, 100);
}

/** `BORG_SESSION_ID`, else the coding agent's session, else the terminal's. */
export function currentSession(env: Record<string, string | undefined>): string {
  const given = ["BORG_SESSION_ID", ...AGENT_SESSIONS].map((name) => env[name]).find(Boolean);
  const pane = TERMINAL_SESSIONS.map((name) => env[name]).find(Boolean);
  // Without a terminal, every command may lead a session of its own, so they all share one.
  return sessionName(
    given ?? (pane ? `pane-${env.TMUX?.split(",")[1] ?? ""}${pane}` : (terminalSession() ?? "headless")),
  );
}
