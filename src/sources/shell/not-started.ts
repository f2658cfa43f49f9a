import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Job } from "../../command/job.ts";
import { scriptJobs } from "../../command/script.ts";
import { typedWords } from "../../command/words.ts";
import { nodeFiles } from "../../process/node-files.ts";
import { lists } from "../../support/word-list.ts";
import { directoryOf } from "../../workspace/locate.ts";
import type { Note, Notes } from "./notes.ts";
import { programFile } from "./on-path.ts";
import { plainLine } from "./typed-line.ts";

/** They are on no PATH, and end with the status of what they ran. */
const BUILTINS = "source . eval exec command builtin fg wait return exit trap fc r and or not begin end";
const FIRST_LINE = 256;

/** The interpreter of a script, if there is no such program. */
function missingInterpreter(file: string): string | undefined {
  const [, interpreter] = /^#! ?([^ \t\n]+)/.exec(new TextDecoder().decode(nodeFiles.read(file, FIRST_LINE))) ?? [];
  return interpreter && !programFile(interpreter, "/") ? interpreter.replace("\r", "^M") : undefined;
}

/** Why a word starts no program, in the same words whatever the shell. */
function whyNotStarted(word: string, dir: string): string | undefined {
  const file = programFile(word, dir);
  if (file) return missingInterpreter(file)?.concat(": bad interpreter: No such file or directory");
  const folders = word.includes("/") ? [""] : (process.env.PATH ?? "").split(":");
  const found = folders.map((folder) => statSync(resolve(dir, folder, word), { throwIfNoEntry: false }));
  const isThere = found.some((stats) => stats && (word.includes("/") || stats.isFile()));
  return isThere ? "Permission denied" : "command not found";
}

/** The command of a line with status 126 or 127 that the shell could not start. borg never saw the shell's message. */
export function notStarted(note: Note, notes: Notes): { job: Job; error: string } | undefined {
  const jobs = scriptJobs(plainLine(note, notes));
  // Beside other commands, a look that is on no PATH is a builtin or a function.
  const suspects = jobs.filter(({ role, status }) => status === "known" && (role !== "look" || jobs.length === 1));
  for (const job of suspects) {
    const [word = ""] = typedWords(job.text);
    const isProgram = /^[\w./+@-]+$/.test(word) && !lists(BUILTINS, word) && !note.functions.includes(word);
    // borg does not have the PATH that the command had.
    const hasPath = !job.prefix && !job.settings.some(({ name }) => name === "PATH");
    const why = isProgram && hasPath && !job.wrapped ? whyNotStarted(word, directoryOf(job, note.cwd)) : undefined;
    if (why) return { job, error: `${word}: ${why}\n` };
  }
  return undefined;
}
