import { COMMANDS } from "../../packs/commands.ts";
import { BRIEF, CHANGING, LOOK_VERBS, LOOKS } from "../../packs/system/looks.ts";
import type { Shell } from "./shell.ts";
import { INTERPRETERS, type WrapList } from "./wrap-list.ts";

export interface Installation {
  name: string;
  /** Called by its path, so that a BorgBackup which a virtualenv puts first on the PATH never gets a build. */
  binary: string;
  /** Where the store is, unless BORG_HOME says otherwise at the time. */
  store: string;
}

/** Programs that are never a step, whatever follows them. A line of those is not worth a process. */
function sureLooks(): string[] {
  const launchers = COMMANDS.flatMap(({ launchers = [] }) => launchers.map(({ words }) => words));
  const others = ["env", ...launchers, ...Object.keys(CHANGING)];
  return LOOKS.split(" ").filter((look) => !others.includes(look));
}

function assignments(shell: Shell, installation: Installation, { scripts, ...programs }: WrapList): string[] {
  const texts = { ...installation, scripts: scripts ? "yes" : "" };
  const lists = {
    ...programs,
    inline: INTERPRETERS.flatMap(({ name, inline }) => inline.split(" ").map((flag) => name + flag)),
    modes: INTERPRETERS.flatMap(({ name, modes = {} }) => Object.keys(modes).map((flag) => name + flag)),
    looks: sureLooks(),
    brief: BRIEF.split(" "),
    look_verbs: LOOK_VERBS.split(" "),
  };
  // One match finds a word in a string, which is quicker than going through a list.
  const spaced = Object.entries(lists).map(([name, words]) => [name, ` ${words.join(" ")} `] as const);
  return [...Object.entries(texts), ...spaced].map(([name, text]) =>
    shell.assignment(`__borg_${name}`, shell.literal(text)),
  );
}

/** What a shell evaluates to wrap programs as they start, and to note the commands in between. */
export function initScript(shell: Shell, installation: Installation, list: WrapList): string {
  // An interactive zsh takes `#` for a command.
  const hooks = shell.scripts.map((script) => script.replace(/^ *#.*\n/gm, ""));
  return [...assignments(shell, installation, list), "", ...hooks].join("\n");
}
