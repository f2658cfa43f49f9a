import { storeOrRefusal } from "../../app/site.ts";
import { nodeFiles } from "../../process/node-files.ts";
import { loadSettings } from "../../settings/load.ts";
import { agentNamed } from "../../sources/agents/catalog.ts";
import { install, settingsPath, uninstall } from "../../sources/agents/setup/setup.ts";
import { NAME } from "../../support/name.ts";
import { printable } from "../../support/printable.ts";
import { Misuse } from "../../support/refusal.ts";
import { findCheckout } from "../../workspace/worktree.ts";
import type { Call } from "../command.ts";
import { explain, workingDirectory } from "../here.ts";
import { print, warn } from "../output.ts";

export default async function setup({ operands: [name], flags }: Call): Promise<number> {
  if (name === undefined && flags.project)
    throw new Misuse(`--project needs an agent, as in \`${NAME} setup claude --project\``);
  if (name === undefined) return (await import("./setup-all.ts")).setUpAll(!!flags.remove, !!flags.yes);
  const agent = agentNamed(name);
  if (!agent) throw new Misuse(`"${name}" is not an agent that has hooks`);
  const store = storeOrRefusal();
  const cwd = workingDirectory();
  const root = findCheckout(cwd, nodeFiles.exists) ?? cwd;
  const path = settingsPath(agent, flags.project ? root : undefined);
  const shown = printable(path, 1000);
  const request = { agent, path, store, explain };

  if (flags.remove) {
    print(uninstall(request) ? `Removed ${NAME}'s hooks from ${shown}.` : `${shown} has no hooks of ${NAME}'s.`);
    return 0;
  }
  const { settings, problems } = await loadSettings(root, nodeFiles.read);
  for (const problem of problems) warn(problem);
  if (install(request, settings.hold)) {
    const undo = `${NAME} setup ${name}${flags.project ? " --project" : ""} --remove`;
    print(`Set up ${agent.title} in ${shown}, from its next session on. \`${undo}\` undoes this.`);
    print(agent.afterSetup ?? "");
  } else print(`${agent.title} is already set up in ${shown}.`);
  return 0;
}
