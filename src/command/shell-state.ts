import { posix } from "node:path";
import { lists } from "../support/word-list.ts";
import type { Job, Setting, Word } from "./job.ts";
import { settingOf } from "./launchers.ts";
import { quote } from "./quote.ts";

/** Builtins that steer a script and do no work. */
const CONTROL = "exit return logout break continue shift";
/** Every shell has these. */
const EVERYWHERE = "HOME PWD PATH USER TMPDIR";
const VARIABLE = /\$\{?([A-Za-z_]\w*)\}?/g;
const STARTS_PATH = /\$\{?([A-Za-z_]\w*)\}?"?\//g;
const COMPUTED = /`|\$(?!HOME\b)/;

/** What earlier commands of a script leave behind for later ones. */
export interface Shell {
  /** Where it has gone, as far as its words alone tell. */
  cd: string;
  /** How it went on from there: `cd "$(git rev-parse --show-toplevel)"`. Null once nothing tells, as after `popd`. */
  route: string[] | null;
  /** Its exported variables, and all that it has set, in order. */
  settings: Setting[];
  assigned: Setting[];
  sourced: string[];
  errexit: boolean;
  pipefail: boolean;
  /** Shared with its subshells: whether the script names a status of its own. */
  seen: { exit: boolean };
}

export function freshShell(settings: Setting[]): Shell {
  return {
    cd: "",
    route: [],
    settings,
    assigned: [],
    sourced: [],
    errexit: false,
    pipefail: false,
    seen: { exit: false },
  };
}

export function withSettings(earlier: Setting[], later: Setting[]): Setting[] {
  return [...earlier.filter(({ name }) => !later.some((setting) => setting.name === name)), ...later];
}

function pathFrom({ cd, assigned }: Shell, typed: string): string {
  const path = typed.replace(VARIABLE, (use, name) => assigned.findLast((own) => own.name === name)?.value ?? use);
  return /^(?:[/~]|\$HOME\b)/.test(path) ? path : posix.join(cd, path);
}

function enter(shell: Shell, target: Word = { value: "~", text: "~" }): void {
  const path = pathFrom(shell, target.value);
  const isKnown = !COMPUTED.test(path) && (shell.route?.length === 0 || /^[/~]/.test(target.value));
  if (target.value === "-") shell.route = null;
  else if (isKnown) Object.assign(shell, { cd: path, route: [] });
  else shell.route &&= [...shell.route, `cd ${target.text}`];
}

/** Applies a builtin that only changes the shell. False for any other command. */
export function changesShell(shell: Shell, [name, ...args]: Word[]): boolean {
  const values = args.map(({ value }) => value);
  if (name?.value === "cd" || name?.value === "pushd") enter(shell, args.at(-1));
  else if (name?.value === "popd") shell.route = null;
  else if (name?.value === "source" || name?.value === ".")
    shell.sourced = [...shell.sourced, pathFrom(shell, values[0] ?? "")];
  else if (name?.value === "export") {
    const exported = args.filter(({ value }) => value.includes("=")).map(settingOf);
    shell.settings = withSettings(shell.settings, exported);
    shell.assigned = [...shell.assigned, ...exported];
  } else if (name?.value === "unset") {
    const unset = values.map((value) => ({ name: value, value: null, text: "" }));
    shell.settings = withSettings(shell.settings, unset);
  } else if (name?.value === "set") {
    shell.errexit ||= values.some((value) => /^-\w*e/.test(value) || value === "errexit");
    shell.pipefail ||= values.includes("pipefail");
  } else if (lists(CONTROL, name?.value ?? "")) shell.seen.exit ||= name?.value === "exit";
  else return false;
  return true;
}

function variablesIn(text: string, use: RegExp): string[] {
  return [...text.replace(/'[^']*'/g, "").matchAll(use)].map(([, name = ""]) => name);
}

/** The `source` commands that a job comes after, as they are typed in its directory. */
export function sourcesOf({ sourced, cd }: Shell): string[] {
  return sourced
    .map((path) => (/^[/~$]/.test(path) || /^[/~$]/.test(cd) ? path : posix.relative(`/r/r/r/${cd}`, `/r/r/r/${path}`)))
    .map((path) => `source ${path.replace(/^(~\/|\$HOME\/)?(.*)/s, (_, home = "", rest) => home + quote(rest))}`);
}

/** A job with all that its line had prepared for it, so that `cd "$(…)" && rm -rf *` never becomes `rm -rf *`. */
export function inShell(job: Job, shell: Shell): Job {
  const before = (commands: string[]): string => commands.map((command) => `${command} && `).join("");
  const sources = before(sourcesOf(shell));
  const route = before(shell.route ?? []);
  const assignments = shell.assigned.reduceRight(
    (later, { name, text }) =>
      variablesIn(later + route + job.text, VARIABLE).includes(name) ? `${name}=${text} && ${later}` : later,
    "",
  );
  const prefix = sources + assignments + route;
  const isKnown = (name: string): boolean => lists(EVERYWHERE, name) || shell.assigned.some((own) => own.name === name);
  const needs = [...variablesIn(route, VARIABLE), ...variablesIn(assignments + job.text, STARTS_PATH)];
  const adrift = shell.route === null || !needs.every(isKnown);
  return { ...job, prefix, launcher: sources + job.launcher, cd: shell.cd, ...(adrift ? { adrift } : {}) };
}
