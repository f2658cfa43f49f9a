import type { RcFiles } from "../shell.ts";

export const rc: RcFiles = {
  paths: ({ HOME }) => [".bashrc", ".bash_profile", ".bash_aliases", ".profile"].map((name) => `${HOME}/${name}`),
  initLine: (program) => `eval "$(${program} init bash)"`,
  guarded: (test, command) => `if ${test}; then ${command}; fi`,
};
