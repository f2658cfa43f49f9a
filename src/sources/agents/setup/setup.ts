import { join } from "node:path";
import { Refusal } from "../../../support/refusal.ts";
import { readUserFile, removeUserFile, type UserFile, writeUserFile } from "../../../support/user-file.ts";
import type { Agent, HookFile } from "../agent.ts";
import { beforeIn, checkHookFile, type Hook, hooksIn, wantedHooks, withHooks, withoutHooks } from "./hook-file.ts";
import { ownCommand } from "./hook-line.ts";
import { blankAt } from "./json-text.ts";
import { isPlugin, pluginSource } from "./plugin.ts";
import { dropReceipt, type Receipt, readReceipt, writeReceipt } from "./receipt.ts";

const NOTHING_BEFORE: Receipt = { blanks: {}, lacked: [], used: false, folders: 0 };

export interface Setup {
  agent: Agent;
  path: string;
  store: string;
  /** Hears a fault that does not stop the work. */
  explain(fault: unknown): void;
}

/** The file that holds an agent's hooks: a project's if its root is given, else the user's. */
export function settingsPath(agent: Agent, root: string | undefined): string {
  if (root) return join(root, agent.files.project);
  if (!process.env.HOME) throw new Refusal("HOME is not set; set it, or use --project");
  return join(agent.folder(process.env.HOME, process.env), agent.files.user);
}

/** A file's JSON. A missing or empty file has no settings yet. */
export function checkedJson({ path, text }: UserFile, hooks: HookFile): string {
  const json = text?.trim() ? text : "{}\n";
  checkHookFile(path, json, hooks);
  return json;
}

/** A timeout that the user has changed is no difference. */
function sameHooks(a: Hook[], b: Hook[]): boolean {
  const spelled = (hooks: Hook[]): string[] => hooks.map(({ event, matcher, line }) => [event, matcher, line].join());
  return spelled(a).sort().join("\n") === spelled(b).sort().join("\n");
}

/** The receipt only makes removal exact, so a store that cannot keep it stops nothing. */
function aside<Result>({ explain }: Setup, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (fault) {
    explain(fault);
    return undefined;
  }
}

/** Installs the hooks, or brings them up to date. False if they were already as they should be. */
export function install(setup: Setup, hold: boolean): boolean {
  const { agent, path, store } = setup;
  const file = readUserFile(path);
  function save(text: string, receipt: Receipt | undefined): true {
    const folders = writeUserFile(file, text);
    const empty = file.text?.trim() ? {} : { empty: file.text ?? null };
    if (receipt) aside(setup, () => writeReceipt(store, path, { ...receipt, ...empty, folders }));
    return true;
  }

  if (agent.hooks === "plugin") {
    if (file.text !== undefined && !isPlugin(file.text))
      throw new Refusal(`${path} is another plugin; rename it first`);
    const source = pluginSource(ownCommand());
    return source !== file.text && save(source, file.text === undefined ? NOTHING_BEFORE : undefined);
  }
  const json = checkedJson(file, agent.hooks);
  const present = hooksIn(json, agent.name);
  const wanted = wantedHooks(agent.name, agent.hooks, ownCommand(), hold);
  if (sameHooks(present, wanted)) return false;
  const text = withHooks(withoutHooks(json, agent.name, NOTHING_BEFORE), wanted, agent.hooks);
  checkHookFile(path, text, agent.hooks);
  return save(text, present.length === 0 ? { ...beforeIn(json, agent.hooks), folders: 0 } : undefined);
}

/** Takes the hooks out, and whatever was only made for them. False if there were none. */
export function uninstall(setup: Setup): boolean {
  const { agent, path, store } = setup;
  const file = readUserFile(path);
  const receipt = aside(setup, () => readReceipt(store, path));
  if (agent.hooks === "plugin") {
    if (!isPlugin(file.text ?? "")) return false;
    removeUserFile(file, receipt?.folders ?? 0);
  } else {
    const json = checkedJson(file, agent.hooks);
    if (hooksIn(json, agent.name).length === 0) return false;
    const text = withoutHooks(json, agent.name, receipt ?? NOTHING_BEFORE);
    checkHookFile(path, text, agent.hooks);
    const original = blankAt(text, []) === undefined ? undefined : receipt?.empty;
    if (original === null) removeUserFile(file, receipt?.folders ?? 0);
    else writeUserFile(file, original ?? text);
  }
  aside(setup, () => dropReceipt(store, path));
  return true;
}
