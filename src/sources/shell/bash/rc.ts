import { existsSync } from "node:fs";
import type { RcFiles } from "../shell.ts";

/** A login shell reads the first of these that exists, and not .bashrc. */
const PROFILES = [".bash_profile", ".bash_login", ".profile"];
/** sh reads .profile, and .bashrc too where that sources it. */
const IS_BASH = '[ -n "${BASH_VERSION-}" ]';
const HAS_PROMPT = '[ -n "${PS1-}" ]';

function profileIn(home: string | undefined): string {
  // A new .bash_profile would hide a .profile that is written later.
  return PROFILES.map((name) => `${home}/${name}`).find(existsSync) ?? `${home}/.profile`;
}

export const rc: RcFiles = {
  paths: ({ HOME }) => [".bashrc", ...PROFILES].map((name) => `${HOME}/${name}`),
  readBy: (login, { HOME }) => (login ? profileIn(HOME) : `${HOME}/.bashrc`),
  conditionIn: (path) => (path.endsWith("/.bashrc") ? IS_BASH : `${IS_BASH} && ${HAS_PROMPT}`),
  expansion: (name) => `"\${${name}-}"`,
  initLine: (program) => `eval "$(${program} init bash)"`,
  guarded: (test, command) => `if ${test}; then ${command}; fi`,
};
