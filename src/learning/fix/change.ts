import { posix } from "node:path";
import { commandText, type Job } from "../../command/job.ts";
import { quote } from "../../command/quote.ts";
import { COMMANDS } from "../../packs/commands.ts";
import { lists } from "../../support/word-list.ts";
import { type Attempt, type Invocation, invocationOf } from "../episodes/attempt.ts";
import { type Environment, hasSetting } from "../episodes/environment.ts";
import type { ChangedSetting } from "./part.ts";

/** How the invocation that worked differs from the one that failed. */
export interface Change {
  from: Invocation;
  to: Invocation;
  settings: ChangedSetting[];
  /** The command holds paths that start from `to.dir`. */
  paths?: true;
}

export function without(all: string[], some: string[]): string[] {
  return all.filter((item) => !some.includes(item));
}

export function sameItems(a: string[], b: string[]): boolean {
  return without(a, b).length === 0 && without(b, a).length === 0;
}

/** `cd api && `, or nothing for the same directory. */
export function cdPrefix(from: string, to: string): string {
  if (from === to) return "";
  const path = posix.relative(posix.join("/", from), posix.join("/", to));
  return `cd ${quote(path.startsWith("-") ? `./${path}` : path)} && `;
}

/** Their operands are files, however plain the names. */
const FILE_COMMANDS = "chmod chown cp mv rm ln mkdir rmdir touch";
const RELATIVE_PATH = /(?:^|=)[\w.-]+\/|\.[a-z]\w*$/;

/** Whether a command means something else in another directory. */
function namesPaths({ shape, script, chdir, prefix, selection, operands, flags, launcher }: Job): boolean {
  if (script || chdir || prefix || selection.length > 0) return true;
  if (lists(FILE_COMMANDS, shape) && !/^[/~$]/.test(operands.at(-1) ?? "/")) return true;
  return [...operands, ...flags, launcher].some((word) => RELATIVE_PATH.test(word));
}

/** Whether a job would mean the same in a repository without this one's files. */
export function isPortableJob(job: Job): boolean {
  const starts = COMMANDS.flatMap((pack) => pack.projectDefined?.split(", ") ?? []);
  const projectDefined = starts.some((start) => `${job.shape} `.startsWith(`${start} `));
  return job.role !== "script" && !projectDefined && !namesPaths(job);
}

/** A directory is a fix if it is another package's, or if the tool did not find this one from where it failed. */
export function directoryMatters(failed: Attempt, passed: Attempt): boolean {
  const { job } = failed;
  if (failed.dir === passed.dir) return false;
  if (failed.place !== null && passed.place !== null && failed.place !== passed.place) return true;
  // A script's path has to change with the directory; its own working directory may still be the point.
  if (job.script) return failed.place === null || failed.dir !== failed.place;
  if (failed.place === failed.dir) return false;
  return !(job.climbs && failed.place === passed.place);
}

export function holdsPath({ text }: ChangedSetting): boolean {
  return /^[\w.]+\/|\$PWD/.test(text);
}

/** How an invocation differs from the one that failed, or null if it does not. */
export function changeBetween(failed: Attempt, passed: Attempt, settings: ChangedSetting[]): Change | null {
  const from = invocationOf(failed);
  const to = invocationOf(passed);
  const { script, selection, operands } = passed.job;
  if (failed.place === null && script !== failed.job.script) to.flags.push(script);
  const changed = from.launcher !== to.launcher || !sameItems(from.flags, to.flags) || settings.length > 0;
  // A command that names files can only be pasted where it ran.
  const pinned = changed && (script !== "" || selection.length + operands.length > 0);
  if (!pinned && !directoryMatters(failed, passed)) to.dir = from.dir;
  if (!changed && from.dir === to.dir) return null;
  const paths = namesPaths(passed.job) || settings.some(holdsPath);
  return { from, to, settings, ...(paths ? { paths } : {}) };
}

/** The command that passed, as it can be pasted where the failure was. */
export function changedCommand({ from, to, settings }: Change, { job }: Attempt): string {
  return cdPrefix(from.dir, to.dir) + commandText(job, settings);
}

/** Where someone who is here should run a changed command. Paths lead back to their directory, within one package. */
export function directoryFor({ dir, place }: Attempt, { from, to, paths }: Omit<Change, "settings">): string {
  const inPackage = place === null || place === "." || `${to.dir}/`.startsWith(`${place}/`);
  return from.dir !== to.dir || (paths && inPackage) ? to.dir : dir;
}

/** A command that runs in `dir`, as it can be pasted where this attempt's line was typed. */
export function pasteable(here: Attempt, dir: string, command: string): string {
  return cdPrefix(here.from ?? here.dir, dir) + command;
}

/** A stored command without the `cd` that `changedCommand` gave it. */
export function withoutCd(command: string, change: Omit<Change, "settings"> | null): string {
  const prefix = change ? cdPrefix(change.from.dir, change.to.dir) : "";
  return command.startsWith(prefix) ? command.slice(prefix.length) : command;
}

/** Whether a run had all that this change brings. */
export function usesChange({ from, to, settings }: Change, used: Invocation, env: Environment): boolean {
  return (
    (to.launcher === from.launcher || used.launcher === to.launcher) &&
    (to.dir === from.dir || used.dir === to.dir) &&
    without(without(to.flags, from.flags), used.flags).length === 0 &&
    without(from.flags, to.flags).every((flag) => !used.flags.includes(flag)) &&
    settings.every((setting) => hasSetting(env, setting))
  );
}

/** Whether a run was started in the way that this change replaced. */
export function predatesChange({ from, settings }: Change, used: Invocation, env: Environment): boolean {
  const same = used.launcher === from.launcher && used.dir === from.dir && sameItems(used.flags, from.flags);
  return same && !settings.some((setting) => hasSetting(env, setting));
}

/** What a change brings, whatever else was on the command line. Equal for the same fix. */
export function essence(change: Change | null): string[] {
  if (!change) return [];
  const { from, to, settings } = change;
  return [
    ...(to.launcher === from.launcher ? [] : [`launcher ${to.launcher}`]),
    ...(to.dir === from.dir ? [] : [`cd ${to.dir}`]),
    ...without(to.flags, from.flags),
    ...without(from.flags, to.flags).map((flag) => `without ${flag}`),
    ...settings.map(({ name, value }) => `${name}=${value}`),
  ];
}

/** Taking back a mistyped flag mends one command, and says nothing about how the tool works here. */
export function onlyDropsFlags(change: Change): boolean {
  return essence(change).length === without(change.from.flags, change.to.flags).length;
}
