import { PACKS } from "../packs/catalog.ts";
import type { Routine } from "../packs/pack.ts";
import type { Job } from "./job.ts";
import { fits, lists } from "./tools/tool.ts";
import { typedWords, unquoted } from "./words.ts";

/** A word in which a shell finds nothing to expand or run. */
const LITERAL = /^(?:[\w@.,:=+/[\]-]+|'[^']*'|"[\w@.,:=+/[\] -]*")$/;
/** The folders of the project in which its own copies of tools lie. */
const OWN_FOLDER = /^(?:\.\/)?(?:\.?venv\/bin\/|node_modules\/\.bin\/|(?=\w+w$))/;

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
  const program = path.replace(OWN_FOLDER, "");
  // A build in another folder may be another project's deployment.
  const staysInProject = job.cd.split("/").every((folder) => folder === "" || folder === "." || folder === "..");
  return PACKS.flatMap(({ routines }) => routines?.() ?? []).some(
    (routine) =>
      allows(routine, [program, ...rest]) &&
      (routine.installs || staysInProject) &&
      (!routine.needs || program !== path || routine.needs.split(" ").some((name) => env[name])),
  );
}
