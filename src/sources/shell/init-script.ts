import { COMMANDS } from "../../packs/commands.ts";

/// <reference path="./hooks/scripts.d.ts" />
import { literal, type Shell } from "./dialect.ts";
import fish from "./hooks/init.fish" with { type: "text" };
import zsh from "./hooks/init.zsh" with { type: "text" };
import bashNotes from "./hooks/note.bash" with { type: "text" };
import bashWrappers from "./hooks/wrap.bash" with { type: "text" };

export const RUNNERS = COMMANDS.flatMap(({ runners }) => runners?.split(" ") ?? []);

const HOOKS: Record<Shell, string> = { bash: `${bashWrappers}\n${bashNotes}`, zsh, fish };

export interface Installation {
  name: string;
  /** Called by its path, so that a BorgBackup which a virtualenv puts first on the PATH never gets a build. */
  binary: string;
  programs: string[];
}

function assignments(shell: Shell, { name, binary, programs }: Installation): string[] {
  const quoted = (word: string): string => literal(shell, word);
  // borg gets a function too, which hands the notes to a `run` that is typed out.
  const list = [...new Set([...programs, name])].map(quoted).join(" ");
  if (shell === "fish") {
    return [`name ${quoted(name)}`, `binary ${quoted(binary)}`, `programs ${list}`].map(
      (set) => `set -g __borg_${set}`,
    );
  }
  // Before version 5, bash only counts the seconds since it started.
  const clock = shell === "bash" ? [`now=${Math.floor(Date.now() / 1000)}`] : [];
  return [`name=${quoted(name)}`, `binary=${quoted(binary)}`, `programs=(${list})`, ...clock].map(
    (set) => `__borg_${set}`,
  );
}

/** What a shell evaluates to wrap the runners and to note the commands in between. */
export function initScript(shell: Shell, installation: Installation): string {
  // An interactive zsh takes `#` for a command.
  const hooks = HOOKS[shell].replace(/^ *#.*\n/gm, "");
  return [...assignments(shell, installation), "", hooks].join("\n");
}
