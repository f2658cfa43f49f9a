import { isInPacks } from "../../packs/commands.ts";
import {
  FORCING,
  FROM_GIT,
  PER_TERMINAL,
  PER_TERMINAL_STARTS,
  SELDOM_MATTER,
  UNIVERSAL,
} from "../../packs/variables.ts";
import { lists } from "../../support/word-list.ts";

const ABOUT_COLOUR = /COLOU?R(?:S|TERM|FGBG|IZE)?(?:_|$)/;
const VALID_NAME = /^[A-Za-z_]\w*$/;
const OFF = /^(?:0|false|no|off|)$/i;

/** It can be a fix, as `DISPLAY` is for "cannot open display", but more often differs by chance. */
export function seldomMatters(name: string): boolean {
  return lists(SELDOM_MATTER, name) || isInPacks("incidentalVariables", name) || ABOUT_COLOUR.test(name);
}

export function isIncidental(name: string): boolean {
  const isPerTerminal =
    lists(PER_TERMINAL, name) || PER_TERMINAL_STARTS.split(" ").some((start) => name.startsWith(start));
  return isPerTerminal || seldomMatters(name) || !VALID_NAME.test(name);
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
  return OFF.test(value)
    ? isInPacks("checkVariables", upper)
    : FORCING.test(name) || isInPacks("forcingVariables", upper);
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
