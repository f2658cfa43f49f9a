import type { RcFiles } from "../shell.ts";

export const rc: RcFiles = {
  paths: ({ HOME, ZDOTDIR }) => [".zshrc", ".zprofile"].map((name) => `${ZDOTDIR || HOME}/${name}`),
  initLine: (program) => `eval "$(${program} init zsh)"`,
  guarded: (test, command) => `if ${test}; then ${command}; fi`,
};
