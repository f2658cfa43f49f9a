import { basename } from "node:path";
import { ownCommand } from "../../sources/agents/setup/hook-line.ts";
import { currentShell, defaultShell, loadsSetUp, type Start, titleOf } from "../../sources/shell/new-shell.ts";
import { addInitLine, hasInitLine, mentions, rcFileOf } from "../../sources/shell/rc-file.ts";
import { COMPILED, NAME } from "../../support/name.ts";

/** What `setup` will do to one file. */
export interface Change {
  path: string;
  what: string;
  make(): unknown;
}

/** The user's default shell and the one in use, each as a terminal starts it and as ssh or tmux does. */
export function usersShells(): Start[] {
  const shells = process.env.HOME ? [currentShell(), defaultShell()].flatMap((start) => start ?? []) : [];
  const byName = new Map(shells.map((start) => [start.name, start]));
  return [...byName.values()].flatMap((start) => [false, true].map((login) => ({ ...start, login })));
}

/** A line for each of these shells that would not load borg otherwise. */
export function shellChanges(starts: Start[]): Change[] {
  // The file may put borg's folder on the PATH only further down.
  const program = (COMPILED && ownCommand()[0]) || NAME;
  const changes: (Change & { shell: string })[] = [];
  for (const start of starts) {
    const path = rcFileOf(start);
    // Most profiles read .bashrc.
    const isCovered = changes
      .filter(({ shell }) => shell === start.name)
      .some((change) => change.path === path || mentions(path, basename(change.path)));
    if (isCovered || hasInitLine(path, start.name) || loadsSetUp(start)) continue;
    changes.push({
      path,
      shell: start.name,
      what: `one line, so that ${start.login ? "a " : ""}${titleOf(start)} runs your test and build tools through ${NAME}`,
      // An earlier line may serve after all, as when one file is a link to the other.
      make: () => (start.login && loadsSetUp(start)) || addInitLine(path, start.name, program),
    });
  }
  return changes;
}
