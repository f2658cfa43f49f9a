import { COMMANDS } from "../packs/commands.ts";
import type { Routine } from "../packs/tool.ts";
import { fits, lists } from "../support/word-list.ts";
import type { Job } from "./job.ts";
import { typedWords, unquoted } from "./words.ts";

/** A word in which a shell finds nothing to expand or run. */
const LITERAL = /^(?:[\w@.,:=+/[\]-]+|'[^']*'|"[\w@.,:=+/[\] -]*")$/;

function allows({ commands, words }: Routine, argv: string[]): boolean {
  return commands.split(", ").some((command) => {
    const start = command.split(" ");
    const rest = argv.slice(start.length);
    return (
      start.every((word, at) => argv[at] === word) && rest.every((word) => lists(words, word) || fits(words, word))
    );
  });
}

/** Whether a command line is one plain install or build of this project. Every word must be listed as allowed. */
export function isRoutine(jobs: Job[], env: Record<string, string | undefined>): boolean {
  const [job, ...others] = jobs;
  if (!job || others.length > 0 || job.prefix || job.settings.length > 0 || job.redirected) return false;
  const typed = typedWords(job.text);
  if (!typed.every((word) => LITERAL.test(word))) return false;
  const [path = "", ...rest] = typed.map(unquoted);
  const inProject = path.replace(/^\.\//, "");
  const folder = COMMANDS.flatMap(({ ownFolders = [] }) => ownFolders).find((each) => inProject.startsWith(each));
  const program = folder ? inProject.slice(folder.length) : path;
  // A build in another folder may be another project's deployment.
  const staysInProject = job.cd.split("/").every((folder) => folder === "" || folder === "." || folder === "..");
  return COMMANDS.flatMap(({ routines }) => routines?.() ?? []).some(
    (routine) =>
      allows(routine, [program, ...rest]) &&
      (routine.installs || staysInProject) &&
      (!routine.needs || program !== path || routine.needs.split(" ").some((name) => env[name])),
  );
}
