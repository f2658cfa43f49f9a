import { accessSync, constants, existsSync, mkdtempSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import { nodeFiles } from "../../process/node-files.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Agent } from "../../sources/agents/agent.ts";
import { AGENTS } from "../../sources/agents/catalog.ts";
import { hooksIn } from "../../sources/agents/setup/hook-file.ts";
import { programOf } from "../../sources/agents/setup/hook-line.ts";
import { nodeAt } from "../../sources/agents/setup/json-text.ts";
import { pluginProgram } from "../../sources/agents/setup/plugin.ts";
import { checkedJson, settingsPath } from "../../sources/agents/setup/setup.ts";
import { NAME } from "../../support/name.ts";
import { messageOf } from "../../support/refusal.ts";
import { readUserFile } from "../../support/user-file.ts";
import type { Check } from "./check.ts";

function succeeds(attempt: () => void): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

function canRun(program: string): boolean {
  const onPath = (process.env.PATH ?? "").split(":").map((folder) => `${folder}/${program}`);
  return (program.includes("/") ? [program] : onPath).some((path) => succeeds(() => accessSync(path, constants.X_OK)));
}

/** Only an attempt tells: a sandbox's rules do not show in a folder's permissions. */
function isWritable(folder: string): boolean {
  if (!existsSync(folder) && folder !== dirname(folder)) return isWritable(dirname(folder));
  return succeeds(() => rmdirSync(mkdtempSync(`${folder}/.probe-`)));
}

interface Installed {
  /** What the hooks start. */
  programs: string[];
  /** The events that should have a hook but do not. */
  missing: string[];
  /** The setting that keeps them from running. */
  offBy?: string;
}

function installedIn(path: string, agent: Agent, hold: boolean): Installed {
  const file = readUserFile(path);
  if (agent.hooks === "plugin") return { programs: [pluginProgram(file.text ?? "") ?? []].flat(), missing: [] };
  const hooks = hooksIn(checkedJson(file, agent.hooks), agent.name);
  const wanted = agent.hooks.subscriptions.filter(({ forHold }) => hold || !forHold).map(({ event }) => event);
  const { offSwitch } = agent.hooks;
  return {
    ...(offSwitch && nodeAt(file.text ?? "", [offSwitch])?.value === true ? { offBy: offSwitch } : {}),
    programs: hooks.map(({ line }) => programOf(line)),
    missing: wanted.filter((event) => !hooks.some((hook) => hook.event === event)),
  };
}

function fileCheck(agent: Agent, root: string | undefined, hold: boolean): Check[] {
  const subject = agent.title;
  const remedy = `run \`${NAME} setup ${agent.name}${root ? " --project" : ""}\``;
  try {
    const path = settingsPath(agent, root);
    const { programs, missing, offBy } = installedIn(path, agent, hold);
    if (programs.length === 0) return [];
    if (offBy)
      return [{ subject, state: "problem", text: `${path} switches all hooks off`, remedy: `remove "${offBy}"` }];
    const gone = programs.find((program) => !canRun(program));
    if (gone) return [{ subject, state: "problem", text: `the hooks in ${path} start ${gone}, which is gone`, remedy }];
    if (missing.length > 0) {
      const text = `the set-up in ${path} is out of date: it lacks ${missing.join(", ")}`;
      return [{ subject, state: "problem", text, remedy }];
    }
    if (agent.isTrusted?.(path, process.env) === false)
      return [
        {
          subject,
          state: "note",
          text: `the hooks in ${path} are not trusted yet, so they are skipped`,
          remedy: agent.afterSetup ?? remedy,
        },
      ];
    return [{ subject, state: "ok", text: `hooks are installed in ${path}` }];
  } catch (fault) {
    // The file may have nothing to do with borg.
    return [{ subject, state: "note", text: messageOf(fault), remedy: `mend the file, then ${remedy}` }];
  }
}

export function isFound({ name, marker, folder, isAnothers }: Agent): boolean {
  const { HOME, [marker]: inside } = process.env;
  const own = HOME && folder(HOME, process.env);
  return !!inside || (!!own && existsSync(own) && !isAnothers?.(own)) || canRun(name);
}

function sandboxChecks(found: Agent[], store: string): Check[] {
  const inside = AGENTS.filter(({ marker }) => process.env[marker]);
  const suspects = inside.length > 0 ? inside : found.length > 0 ? found : AGENTS;
  const remedies = suspects.flatMap(({ title, unsandbox }) => (unsandbox ? `${title}: ${unsandbox(store)}` : []));
  if (remedies.length === 0 || isWritable(store)) return [];
  const text = `${store} cannot be written from here, as in an agent's sandbox: ${NAME} recalls, but cannot learn`;
  return [{ subject: "Sandbox", state: "problem", text, remedy: remedies.join("; ") }];
}

/** Whether each agent on this machine is set up, and what to do if a sandbox closes the store. */
export async function agentChecks(root: string, store: string): Promise<Check[]> {
  const { hold } = (await loadSettings(root, nodeFiles.read)).settings;
  const found = AGENTS.filter(isFound);
  const checks = AGENTS.flatMap((agent): Check[] => {
    const scopes = root === process.env.HOME ? [undefined] : [undefined, root];
    const files = scopes.flatMap((scope) => fileCheck(agent, scope, hold));
    if (files.length > 0 || !found.includes(agent)) return files;
    const remedy = `run \`${NAME} setup ${agent.name}\``;
    return [{ subject: agent.title, state: "note", text: "no hooks are installed", remedy }];
  });
  return [...checks, ...sandboxChecks(found, store)];
}

export function hasHooks(agent: Agent): boolean {
  try {
    return installedIn(settingsPath(agent, undefined), agent, false).programs.length > 0;
  } catch {
    return false;
  }
}
