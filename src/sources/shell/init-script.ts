import { COMMANDS } from "../../packs/commands.ts";
import { BRIEF, CHANGING, LOADING, LOOK_VERBS, LOOKS, VERBLESS } from "../../packs/system/looks.ts";
import type { Client, Launcher } from "../../packs/tool.ts";
import { FLOORS, HAZARDS } from "./hazards.ts";
import type { Shell } from "./shell.ts";
import { CLIENTS, INTERPRETERS, type WrapList } from "./wrap-list.ts";

export interface Installation {
  name: string;
  /** Called by its path, so that a BorgBackup which a virtualenv puts first on the PATH never gets a build. */
  binary: string;
  /** Where the store is, unless BORG_HOME says otherwise at the time. */
  store: string;
}

/** The commands of borg's own that are handed the notes. */
const TOLD = ["run", "doctor", "note"];

/** Statuses that are no error: Ctrl-C, a reader that left, `kill`, and a stop on Linux or macOS. */
const STOPS = [130, 141, 143, 145, 146, 147, 148, 149, 150];

export function launchers(): Launcher[] {
  return COMMANDS.flatMap((pack) => pack.launchers ?? []);
}

/** Programs that are never a step, whatever follows them. A line of those is not worth a process. */
function sureLooks(): string[] {
  const others = ["env", ...LOADING.split(" "), ...launchers().map(({ words }) => words), ...Object.keys(CHANGING)];
  return LOOKS.split(" ").filter((look) => !others.includes(look));
}

function assignments(shell: Shell, texts: Record<string, string>): string[] {
  return Object.entries(texts).map(([name, text]) => shell.assignment(`__borg_${name}`, shell.literal(text)));
}

/** One match finds a word in a string, which is quicker than going through a list. */
function spaced(lists: Record<string, string[]>): Record<string, string> {
  return Object.fromEntries(Object.entries(lists).map(([name, words]) => [name, ` ${words.join(" ")} `]));
}

/** An interactive zsh takes `#` for a command, and every new shell reads all this. */
function compact(scripts: string[]): string {
  return scripts.join("").replace(/^ *#.*\n|^ +/gm, "");
}

/** `git:commit`, `docker:compose:up`. */
function ofClients(field: keyof Client): string[] {
  return CLIENTS.flatMap(({ name, ...client }) => client[field]?.split(" ").map((words) => `${name}:${words}`) ?? []);
}

/** The code that sets what the settings can change. */
export function listsScript(shell: Shell, { scripts, ...programs }: WrapList): string {
  const looks = sureLooks().filter((look) => !programs.runners.includes(look));
  return assignments(shell, { scripts: scripts ? "yes" : "", ...spaced({ ...programs, looks }) }).join("\n");
}

/** What a shell evaluates to wrap programs as they start, and to note the commands in between. */
export function initScript(shell: Shell, installation: Installation, list: WrapList): string {
  const knowledge = spaced({
    inline: INTERPRETERS.flatMap(({ name, inline }) => inline.split(" ").map((flag) => name + flag)),
    modes: INTERPRETERS.flatMap(({ name, modes = {} }) => Object.keys(modes).map((flag) => name + flag)),
    work: ofClients("work"),
    valued: ofClients("values"),
    prompting: ofClients("prompts"),
    guards: launchers().flatMap(({ words, guard }) => (guard ? words : [])),
    brief: `${BRIEF} ${LOADING}`.split(" "),
    look_verbs: LOOK_VERBS.split(" "),
    verbless: VERBLESS.split(" "),
    told: TOLD,
    stops: STOPS.map(String),
    hazards: HAZARDS,
    floors: Object.entries(FLOORS).map(([flag, least]) => flag + least),
  });
  const code = [
    ...assignments(shell, { ...installation, ...knowledge, deferred: compact(shell.deferred) }),
    listsScript(shell, list),
    compact(shell.scripts),
  ].join("\n");
  return shell.enclosed?.(code) ?? code;
}
