import { NAME } from "../../../support/name.ts";
import type { RcFiles } from "../shell.ts";

function folder({ HOME, XDG_CONFIG_HOME }: NodeJS.ProcessEnv): string {
  return `${XDG_CONFIG_HOME || `${HOME}/.config`}/fish`;
}

export const rc: RcFiles = {
  paths: (env) => [`${folder(env)}/config.fish`, `${folder(env)}/conf.d/${NAME}.fish`],
  readBy: (_, env) => `${folder(env)}/config.fish`,
  expansion: (name) => `"$${name}"`,
  initLine: (program) => `${program} init fish | source`,
  guarded: (test, command) => `if ${test}; ${command}; end`,
};
