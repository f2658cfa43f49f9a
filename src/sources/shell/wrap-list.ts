import { COMMANDS } from "../../packs/commands.ts";
import { OWN_SCRIPTS, type Settings } from "../../settings/settings.ts";
import { baseName } from "../../support/base-name.ts";

/** What a shell wraps. A program goes by the last part of its path. */
export interface WrapList {
  runners: string[];
  /** They are wrapped only with a script or a module. */
  interpreters: string[];
  /** They are wrapped only when they are given work. */
  clients: string[];
  never: string[];
  scripts: boolean;
}

/** Each interpreter under each of its names. */
export const INTERPRETERS = COMMANDS.flatMap(({ interpreters = {} }) =>
  Object.entries(interpreters).flatMap(([names, interpreter]) =>
    names.split(" ").map((name) => ({ ...interpreter, name })),
  ),
);

export const CLIENTS = COMMANDS.flatMap(({ clients = {} }) =>
  Object.entries(clients).flatMap(([names, client]) => names.split(" ").map((name) => ({ ...client, name }))),
);

/** A program's name, and that without its version: `python3.12`, `python`. */
export function namesOf(program: string): string[] {
  const name = baseName(program);
  return [name, name.replace(/-?\d[\d.]*$/, "")];
}

export function wrapListOf({ wrap, wrapAlso, wrapNever }: Settings): WrapList {
  const interpreters = INTERPRETERS.map(({ name }) => name);
  const usual = [...COMMANDS.flatMap(({ runners }) => runners?.split(" ") ?? []), ...interpreters, OWN_SCRIPTS];
  const clients = wrap ? [] : CLIENTS.map(({ name }) => name);
  const names = (programs: string[]): string[] =>
    programs.flatMap((program) => (program === OWN_SCRIPTS ? [] : namesOf(program).slice(0, 1)));
  const [wanted, never] = [[...(wrap ?? usual), ...wrapAlso], names(wrapNever)];
  const programs = [...new Set(names(wanted))].filter((name) => !never.includes(name));
  const isInterpreter = (program: string): boolean => namesOf(program).some((name) => interpreters.includes(name));
  return {
    runners: programs.filter((program) => !isInterpreter(program)),
    interpreters: programs.filter(isInterpreter),
    clients: clients.filter((name) => !never.includes(name)),
    never,
    scripts: wanted.includes(OWN_SCRIPTS) && !wrapNever.includes(OWN_SCRIPTS),
  };
}

/** Whether the packs or the settings have decided on a program, one way or the other. */
export function isListed(program: string, settings: Settings): boolean {
  const { runners, interpreters, clients, never } = wrapListOf(settings);
  return namesOf(program).some((name) => [runners, interpreters, clients, never].some((list) => list.includes(name)));
}
