import { posix } from "node:path";
import type { Setting } from "../../command/job.ts";
import { quote } from "../../command/quote.ts";
import { MASK, type Mask } from "../../secrets/mask.ts";
import { isSecretName } from "../../secrets/names.ts";
import type { ChangedSetting } from "../fix/part.ts";
import {
  isIncidental,
  isPerTerminalFolder,
  isReadBy,
  isSearchPath,
  isSetByGit,
  isSetBySandbox,
  SANDBOX_MARK,
  seldomMatters,
} from "./variables.ts";

/** More differences than this come from another kind of shell, not from a fix. */
const HANDFUL = 5;

/** A running command's environment. It is never stored. */
export interface Environment {
  /** Null when borg only heard about the command: a hook's own environment is not the command's. */
  inherited: Record<string, string | undefined> | null;
  inline: Setting[];
  root: string;
  cwd: string;
  home: string;
  /** A short keyed hash. */
  print(text: string): string;
  mask: Mask;
}

/** What is stored of it: keyed hashes, for a search path one for each folder. */
export interface EnvironmentPrint {
  whole: boolean;
  inline: string[];
  prints: Record<string, string>;
}

function settingValue({ inherited, inline }: Environment, name: string): string | undefined {
  const own = inline.find((setting) => setting.name === name);
  if (!own?.value) return own ? (own.value ?? undefined) : inherited?.[name];
  // `PATH=bin:$PATH` on a command line is the same as in the environment.
  return own.value.replace(new RegExp(`\\$(?:${name}\\b|\\{${name}\\})`), (old) => inherited?.[name] ?? old);
}

function foldersOf(value: string): string[] {
  return value.split(":").filter((folder) => !isPerTerminalFolder(folder));
}

function printOf(env: Environment, name: string): string | undefined {
  const value = settingValue(env, name);
  if (value === undefined) return undefined;
  return (isSearchPath(name) ? foldersOf(value) : [value]).map((part) => env.print(part)).join(":");
}

function namesIn({ inherited, inline }: Environment): string[] {
  return [...new Set([...Object.keys(inherited ?? {}), ...inline.map(({ name }) => name)])];
}

export function printEnvironment(env: Environment): EnvironmentPrint {
  const prints = namesIn(env).flatMap((name) => {
    const print = printOf(env, name);
    return print === undefined ? [] : [[name, print]];
  });
  return {
    whole: env.inherited !== null,
    inline: env.inline.map(({ name }) => name),
    prints: Object.fromEntries(prints),
  };
}

/** A path as it can be typed in any checkout and by any user. */
function typed(path: string, { root, cwd, home }: Environment, relative: boolean): string {
  if (path === root || path.startsWith(`${root}/`)) {
    const inside = posix.relative(cwd, path);
    return relative ? quote(inside || ".") : `"$PWD"${inside && `/${quote(inside)}`}`;
  }
  return home.length > 1 && path.startsWith(`${home}/`) ? `"$HOME"/${quote(path.slice(home.length + 1))}` : quote(path);
}

/** A search path as the folders that it gained, around the old value. Undefined if it gained none. */
function extension(name: string, value: string, before: string, env: Environment): string | undefined {
  const folders = foldersOf(value);
  const prints = folders.map((folder) => env.print(folder));
  const old = before.split(":");
  const oldEnd = prints.length > old.length && prints.slice(-old.length).join(":") === before;
  const isNew = prints.map((print, index) => (oldEnd ? index < prints.length - old.length : !old.includes(print)));
  if (!isNew.includes(true)) return undefined;
  const parts = folders.map((folder, index) => (isNew[index] ? typed(folder, env, true) : `$${name}`));
  const kept = parts.lastIndexOf(`$${name}`);
  // A folder that came before any old one must go first.
  return parts.filter((part, index) => part !== `$${name}` || index === kept).join(":");
}

function shown(name: string, before: string | undefined, env: Environment): ChangedSetting | undefined {
  const value = settingValue(env, name);
  const own = env.inline.find((setting) => setting.name === name);
  if (value === undefined) return { name, value: null, text: "", ...(own ? { inherited: true } : {}) };
  const list = isSearchPath(name) && !own;
  const whole = list ? value.split(":").map((folder) => typed(folder, env, true)) : [typed(value, env, false)];
  const text = own?.text ?? (list && before ? extension(name, value, before, env) : whole.join(":"));
  if (text === undefined) return undefined;
  const masked = isSecretName(name) && !/^"?\$/.test(text) ? MASK : env.mask(text);
  if (masked !== text) return { name, value: MASK, text: masked, print: env.print(value) };
  return { name, value: list || text.includes('"$') ? text.replace(/["']/g, "") : (own?.value ?? value), text };
}

export interface EnvironmentChanges {
  settings: ChangedSetting[];
  /** The keyed hashes of the folders that left a PATH which gained none. */
  offPath: string[];
  /** Something else differs too, which may or may not have mattered. */
  doubtful: boolean;
  /** The only variable that differs, if it is one that seldom matters. */
  lone: ChangedSetting | undefined;
}

export function differingVariables(before: EnvironmentPrint, env: Environment): string[] {
  const comparable = before.whole && env.inherited ? [...namesIn(env), ...Object.keys(before.prints)] : [];
  const names = new Set([...env.inline.map(({ name }) => name), ...before.inline, ...comparable]);
  // A hook is not told the environment, so `env -u NAME` is taken to remove something.
  const isUnsetAnew = (name: string): boolean => !before.whole && !before.inline.includes(name);
  return [...names].filter((name) => before.prints[name] !== printOf(env, name) || isUnsetAnew(name));
}

/** What changed since `before`. `clues` is the error's text, and `reads` what the tool is known to read. */
export function environmentChanges(
  before: EnvironmentPrint,
  env: Environment,
  clues: string,
  reads: string[],
): EnvironmentChanges {
  const inline = env.inline.map(({ name }) => name);
  const isNamed = (name: string): boolean =>
    name.length > 2 && (seldomMatters(name) ? clues.toUpperCase() : clues).split(/\W+/).includes(name);
  const differing = differingVariables(before, env);
  const [lone, ...more] = differing.filter(seldomMatters);
  const changed = differing
    .filter((name) => !isIncidental(name) || isNamed(name))
    .filter((name) => !isSetByGit(name) || inline.includes(name) || before.inline.includes(name))
    // A sandbox sends all traffic through a proxy of its own.
    .filter((name, _, all) => !all.includes(SANDBOX_MARK) || !isSetBySandbox(name) || inline.includes(name))
    // Activating a virtualenv sets both, and the PATH is what matters.
    .filter((name, _, all) => name !== "VIRTUAL_ENV" || !all.includes("PATH") || inline.includes(name));
  const settings = changed.toSorted().flatMap((name) => shown(name, before.prints[name], env) ?? []);
  const kept =
    changed.length <= HANDFUL
      ? settings
      : settings.filter(({ name, text }) => {
          const ownFolder = name === "PATH" && /^[^"/$]/.test(text);
          return inline.includes(name) || isNamed(name) || isReadBy(name, reads) || ownFolder;
        });
  const shorter =
    changed.includes("PATH") && changed.length <= HANDFUL && !settings.some(({ name }) => name === "PATH");
  const left = shorter ? (printOf(env, "PATH")?.split(":") ?? []) : [];
  const offPath = shorter ? (before.prints.PATH?.split(":") ?? []).filter((print) => !left.includes(print)) : [];
  return {
    settings: kept,
    offPath,
    doubtful: kept.length < changed.length || !!lone,
    lone: lone && more.length + changed.length === 0 ? shown(lone, before.prints[lone], env) : undefined,
  };
}

/** The setting that takes these folders off the PATH, or undefined if none is on it. */
export function pathWithout(prints: string[], env: Environment): ChangedSetting | undefined {
  const folders = settingValue(env, "PATH")?.split(":") ?? [];
  const found = folders.filter((folder) => prints.includes(env.print(folder)));
  if (found.length === 0) return undefined;
  const patterns = found.map((folder) => `-e ${typed(folder, env, false)}`).join(" ");
  const text = `"$(echo "$PATH" | tr : '\\n' | grep -vxF ${patterns} | paste -sd: -)"`;
  return { name: "PATH", value: text, text };
}

/** `PATH=bin:$PATH` for a setting in which the shell had already spelled out the old value. */
export function withoutOldValue(setting: Setting, inherited: Environment["inherited"]): Setting {
  const { name, value } = setting;
  const old = isSearchPath(name) ? inherited?.[name] : undefined;
  if (!old || !value || !`:${value}:`.includes(`:${old}:`)) return setting;
  const [start = "", end = ""] = value.split(old);
  const around = (part: string): string => part && quote(part);
  return { name, value: `${start}$${name}${end}`, text: `${around(start)}$${name}${around(end)}` };
}

/** Whether a command ran with this setting of a fix. */
export function hasSetting(env: Environment, { name, value, text, print, inherited }: ChangedSetting): boolean {
  if (inherited && !env.inherited && !env.inline.some((own) => own.name === name)) return false;
  const actual = settingValue(env, name);
  if (value === null || actual === undefined) return value === null && actual === undefined;
  if (print) return env.print(actual) === print;
  if (actual === value || env.inline.some((own) => own.name === name && own.text === text)) return true;
  const resolved = (part: string): string =>
    posix.resolve(env.cwd, part.replace(/^\$PWD/, ".").replace(/^(?:\$HOME|~)/, env.home));
  if (!isSearchPath(name)) return value.startsWith("$") && resolved(value) === actual;
  const folders = actual.split(":").map(resolved);
  return value.split(":").every((part) => part === `$${name}` || folders.includes(resolved(part)));
}
