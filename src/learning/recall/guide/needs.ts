import { posix } from "node:path";
import { typedWords, unquoted } from "../../../command/words.ts";
import { baseName } from "../../../support/base-name.ts";
import { cdPrefix } from "../../fix/change.ts";
import { type Fix, retryText } from "../../fix/fix.ts";
import { isOfCommand } from "../../fix/kinds.ts";
import { partsOfKind } from "../../fix/part.ts";
import type { Workspace } from "../../ports.ts";

export type Files = Pick<Workspace, "exists" | "read">;

const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|python[\d.]*|node|bun|deno|tsx|ruby|perl|php|Rscript|run)$/;
const TAKES_FILE = /^(?:-r|-f|--file|--requirement|<)$/;
const PLAIN_PATH = /^[\w./@+][\w./@+ -]*$/;
/** Set-up makes these, so a fresh clone lacks them. */
const GENERATED = /(?:^|\/)(?:node_modules|\.?venv|\.?env|\.env\.local|vendor|build|dist|target|out)(?:\/|$)/;
const SCRIPT_RUNNER = /^(?:npm|pnpm|yarn|bun)$/;
const TASK_FILES: Record<string, string> = { make: "Makefile", just: "justfile" };
const TASK = /^\w[\w:-]*$/;
/** With one of these, a task need not be spelled out in the file. */
const HAS_OTHER_TASKS = /^(?:-?include|import|mod)\b|^[^\s#=]*[%$][^=\n]*:(?!=)/m;

/** The program, an interpreter's script, what `cp` copies, and the value of a flag such as `-r`. */
function filesIn(words: string[]): string[] {
  const copied = words[0] === "cp" ? words.slice(1, -1) : [];
  const isRead = (word: string, at: number): boolean => {
    const before = baseName(words[at - 1] ?? "");
    if (at === 0) return word.includes("/");
    return /\.[a-z]\w*$/.test(word) && (INTERPRETER.test(before) || (TAKES_FILE.test(before) && words[0] !== "rm"));
  };
  return [...words.filter(isRead), ...copied].filter((word) => PLAIN_PATH.test(word));
}

/** `package.json#seed` for `npm run seed`. With a flag, as in `make -C api seed`, the task may be another file's. */
function tasksIn([program = "", first = "", second = "", ...rest]: string[]): string[] {
  if ([first, second, ...rest].some((word) => /^-(?!-$)/.test(word))) return [];
  if (Object.hasOwn(TASK_FILES, program)) return TASK.test(first) ? [`${TASK_FILES[program]}#${first}`] : [];
  const script = first === "run" ? second : first.includes(":") ? first : "";
  return SCRIPT_RUNNER.test(program) && TASK.test(script) ? [`package.json#${script}`] : [];
}

/** The folders, files and tasks that a command line needs, from the root, where it starts. */
export function needsOfLine(line: string): string[] {
  let dir = ".";
  const needs = line
    .replace(/^\((.*)\)$/s, "$1")
    .split(" && ")
    .flatMap((command) => {
      const all = typedWords(command).map(unquoted);
      const words = all.slice(all.findIndex((word) => word !== "sudo" && !/^\w+=/.test(word)));
      const placed = (path: string): string => (path.startsWith("/") ? path : posix.join(dir, path));
      if (words[0] === "cd") dir = placed(words[1] ?? "~");
      return !PLAIN_PATH.test(dir)
        ? []
        : words[0] === "cd"
          ? [dir]
          : [...filesIn(words), ...tasksIn(words)].map(placed);
    });
  return needs.filter((need) => !GENERATED.test(need));
}

/** The same for all the commands of a fix. */
export function needsOf(fix: Fix): string[] {
  const { parts, failed, retry } = fix;
  const steps = partsOfKind(parts, "step").map(({ cmd, dir }) => cdPrefix(".", dir ?? failed.dir) + cmd);
  const retried = parts.some(isOfCommand) ? [cdPrefix(".", retry.dir) + retryText(fix)] : [];
  return [...new Set([...steps, ...retried].flatMap(needsOfLine))];
}

/** The same for the command that failed. */
export function needsOfFailure({ failed }: Fix): string[] {
  return needsOfLine(cdPrefix(".", failed.dir) + failed.cmd);
}

function isGone(need: string, { exists, read }: Files): boolean {
  const [path = "", task] = need.split("#");
  if (task === undefined) return !exists(path);
  const text = read(path)?.text ?? "";
  const listsTasks = path.endsWith(".json")
    ? text.includes('"scripts"')
    : /^[\w.-].*:/m.test(text) && !HAS_OTHER_TASKS.test(text);
  return listsTasks && !text.split(/[^\w:-]+|:(?!\w)/).includes(task);
}

/** Those that a worktree lacks. */
export function goneFrom(needs: string[], files: Files): string[] {
  return needs.filter((need) => isGone(need, files));
}
