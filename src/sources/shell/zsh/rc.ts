import type { RcFiles } from "../shell.ts";

export const rc: RcFiles = {
  paths: ({ HOME, ZDOTDIR }) => [ZDOTDIR || HOME, HOME].map((folder) => `${folder}/.zshrc`),
  readBy: (_, { HOME, ZDOTDIR }) => `${ZDOTDIR || HOME}/.zshrc`,
  movedBy: "ZDOTDIR",
  expansion: (name) => `"\${${name}-}"`,
  initLine: (program) => `eval "$(${program} init zsh)"`,
  guarded: (test, command) => `if ${test}; then ${command}; fi`,
};
