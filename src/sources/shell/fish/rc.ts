import { NAME } from "../../../support/name.ts";
import type { RcFiles } from "../shell.ts";

export const rc: RcFiles = {
  paths: ({ HOME, XDG_CONFIG_HOME }) =>
    ["config.fish", `conf.d/${NAME}.fish`].map((name) => `${XDG_CONFIG_HOME || `${HOME}/.config`}/fish/${name}`),
  initLine: (program) => `${program} init fish | source`,
  guarded: (test, command) => `if ${test}; ${command}; end`,
};
