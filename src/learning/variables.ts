import { isInPacks } from "../packs/commands.ts";
import { fits, lists } from "../support/word-list.ts";

/** These differ between any two terminals, or only change how things look. */
const INCIDENTAL =
  "PWD OLDPWD SHLVL SHELL COLUMNS LINES STY TTY GPG_TTY DISPLAY WAYLAND_DISPLAY XAUTHORITY PS1 PS2 PS3 PS4 RPROMPT " +
  "PAGER MANPAGER GIT_PAGER EDITOR VISUAL GIT_EDITOR BROWSER MAIL MOTD_SHOWN XDG_VTNR XDG_SEAT INVOCATION_ID " +
  "JOURNAL_STREAM SYSTEMD_EXEC_PID SECURITYSESSIONID DESKTOP_STARTUP_ID AGENT AI_AGENT NVIM VIMRUNTIME INSIDE_EMACS " +
  "DEBUG VERBOSE V LOG_LEVEL LOGLEVEL GIT_TRACE " +
  "GIT_ASKPASS RANDOM " +
  "TERM TERMINFO TERMINFO_DIRS TERMCAP TERMINAL TERMINAL_EMULATOR WINDOW WINDOWID WINDOWPATH HISTFILE HISTSIZE " +
  "HISTFILESIZE HISTCONTROL HISTIGNORE HISTTIMEFORMAT HISTCMD PROMPT PROMPT_COMMAND PROMPT_DIRTRIM PROMPT_EOL_MARK " +
  "LESS LESSOPEN LESSCLOSE LESSCHARSET LESSHISTFILE CURSOR_AGENT CURSOR_TRACE_ID CURSOR_CLI CURSOR_SANDBOX " +
  "XDG_RUNTIME_DIR USER LOGNAME ZDOTDIR";
/** A start must be too odd for a project's own setting: `HIST` would swallow `HIST_BINS`. */
const INCIDENTAL_STARTS =
  "_ BORG_ TERM_ TERMINATOR_ TMUX SSH_ LESS_TERMCAP_ XDG_SESSION XDG_ACTIVATION DBUS_ XPC_ BASH_FUNC_ ZSH_ ITERM_ " +
  "LC_TERMINAL KITTY_ WEZTERM_ ALACRITTY_ KONSOLE_ GNOME_ GHOSTTY_ TILIX_ WARP_ VTE_ VSCODE_ WT_ WSL_INTEROP ZELLIJ " +
  "STARSHIP_ ATUIN_ MCFLY_ P9K_ FZF_ DIRENV_ CLAUDE CODEX_ GEMINI_CLI GEMINI_SESSION COPILOT_ OPENCODE " +
  "AIDER_";
/** git sets these for its hooks. On a command line, one may be a fix. */
const FROM_GIT =
  /^GIT(?:HEAD_|_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|EXEC_PATH|CONFIG_PARAMETERS|AUTHOR_|COMMITTER_|REFLOG_|QUARANTINE_|PUSH_|\w*OBJECT_DIR|SEQUENCE_|CHERRY_))/;
const ABOUT_COLOUR = /COLOU?R(?:S|TERM|FGBG|IZE)?(?:_|$)/;
const VALID_NAME = /^[A-Za-z_]\w*$/;

/** Switched on, these skip the work or a check of it, or rewrite what tests expect. */
const FORCING = "SKIP* UPDATE_SNAP* UPDATE_EXPECT* UPDATE_GOLDEN* BLESS FORCE NOOP";
const FORCING_END = /(?:NO_VERIFY|DRY_?RUN)$/i;
const OFF = /^(?:0|false|no|off|)$/i;

/** Every program may read these. */
const UNIVERSAL = "TZ LANG LC_ALL HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy SSL_CERT_FILE";

export function isIncidental(name: string): boolean {
  if (
    lists(INCIDENTAL, name) ||
    isInPacks("incidentalVariables", name) ||
    ABOUT_COLOUR.test(name) ||
    !VALID_NAME.test(name)
  )
    return true;
  return INCIDENTAL_STARTS.split(" ").some((start) => name.startsWith(start));
}

export function isSetByGit(name: string): boolean {
  return name.startsWith("GIT") && FROM_GIT.test(name);
}

/** Claude Code's sandbox sets this, with the variables below. */
export const SANDBOX_MARK = "SANDBOX_RUNTIME";

export function isSetBySandbox(name: string): boolean {
  return /proxy/i.test(name) || lists(`${SANDBOX_MARK} TMPDIR TMPPREFIX GIT_SSH_COMMAND JAVA_TOOL_OPTIONS`, name);
}

export function isForcing(name: string, value: string): boolean {
  const upper = name.toUpperCase();
  if (OFF.test(value)) return isInPacks("checkVariables", upper);
  return lists(FORCING, upper) || isInPacks("forcingVariables", upper) || fits(FORCING, name) || FORCING_END.test(name);
}

export function isReadBy(name: string, starts: string[]): boolean {
  return lists(UNIVERSAL, name) || starts.some((start) => name.startsWith(start));
}

/** A list of directories, like PATH and PYTHONPATH. */
export function isSearchPath(name: string): boolean {
  return /^[A-Z]*PATH$|^(?:LD_LIBRARY|DYLD_LIBRARY|LIBRARY|NODE|PKG_CONFIG|CMAKE_PREFIX|GEM)_PATH$/.test(name);
}

/** Version managers and editors put a folder of each terminal's own on the PATH, and git one for its hooks. */
export function isPerTerminalFolder(folder: string): boolean {
  return /multishell|git-core$|[/.](?:vscode|cursor|codex|claude)\b/.test(folder);
}
