import type { Job } from "../../command/job.ts";
import { flagName, typedWords, unquoted } from "../../command/words.ts";
import { QUOTING } from "../../packs/system/looks.ts";
import { complains } from "../../reading/complaints.ts";
import type { Cause } from "../../reading/finding.ts";
import { baseName } from "../../support/base-name.ts";

const QUOTED = /'[^'\s]+'|"[^"\s]+"|`[^`\s]+`/g;
/** `python: command not found`, `cat: x.txt: No such file`, `unknown flag: --stat`, `No module named pytest`. */
const SET_APART = /\S+(?=: (?:command not|not found|No such|invalid|Permission|Is a|Not a))|\S+$/g;
const FLAG_OR_PATH = /(?<=\s)(?:-\W*\w\S*|\S*\w[./]\w\S*)/g;
/** getopt says `illegal option -- A` of `-A`, and git ``unknown option `stat'`` of `--stat`. */
const UNDASHED = /(?<=option|switch) (?:-- '?|`)(\w[\w-]*)(?:=.*)?'?$/;
const ABOUT_FLAG = /\b(?:option|argument|flag)\b/i;
const EXCEPTION = /^\w+Error: /;
const FAILED_CD = /(?:^|[ :])cd:/;

/** The word of a command that an error is about, and what the error calls it: all of it, or a piece. */
export interface Fault {
  /** -1 for the folder of the `cd` before the command. */
  at: number;
  name: string;
}

type Said = Pick<Cause, "line" | "class">;

/** Whether an error stops a command before it starts its work. */
export function isAtStart(cause: Said): boolean {
  return cause.class === "missing_target" || cause.class === "bad_arguments" || FAILED_CD.test(cause.line);
}

/** Whether an error says that something is missing or wrong, as a command's own word may be. */
export function isComplaint(cause: Said): boolean {
  return isAtStart(cause) || cause.class === "not_found" || (cause.class === "failed" && complains(cause.line));
}

/** The names in an error. A plain word, like `test`, may be there by chance unless it is quoted or set apart. */
function subjectsOf(line: string): string[] {
  const said = line.replace(UNDASHED, (_, name: string) => ` ${name.length > 1 ? "--" : "-"}${name}`);
  return [QUOTED, SET_APART, FLAG_OR_PATH]
    .flatMap((form) => said.match(form) ?? [])
    .map((name) => unquoted(name).replace(/^`|(?<=\w|\/)[`.,;:]+$/g, ""))
    .filter(Boolean);
}

export function faultOf(cause: Said, { text, missedCd }: Pick<Job, "text" | "missedCd">): Fault | undefined {
  if (missedCd) return { at: -1, name: missedCd };
  if (cause.class === "compile_error" || cause.class === "test_failure") return undefined;
  const words = typedWords(text).map(unquoted);
  const forms = [
    (word: string, name: string) => word === name || (word.startsWith("-") && flagName(word) === name),
    // `Unknown argument: minWorkers`.
    (word: string, name: string) => ABOUT_FLAG.test(cause.line) && flagName(word) === `--${name}`,
    // A folder of a path, an item of a list, or a column of a query.
    (word: string, name: string) => name.includes("/") && word.startsWith(`${name}/`),
    (word: string, name: string) => isComplaint(cause) && /[, ]/.test(word) && word.split(/[^\w-]+/).includes(name),
  ];
  const names = subjectsOf(cause.line);
  return forms
    .flatMap((isForm) => names.map((name) => ({ at: words.findIndex((word) => isForm(word, name)), name })))
    .find(({ at }) => at >= 0);
}

/** The simple command that an error blames: by its `cd`, by a word of it, or by its program's name in front. */
export function blamedBy(cause: Said, commands: Job[]): Job | undefined {
  if (FAILED_CD.test(cause.line)) {
    const folders = subjectsOf(cause.line).map((name) => name.replace(/^\.\/|\/$/g, ""));
    const after = commands.filter(({ cd }) => folders.includes(cd.replace(/\/$/, "")));
    const job = after.find(({ role }) => role !== "look") ?? after[0];
    return job && { ...job, cd: "", missedCd: job.cd };
  }
  const signers = commands.filter(({ text }) => cause.line.startsWith(`${baseName(typedWords(text)[0] ?? "")}: `));
  // The text of an `echo` may hold any word, and `grep yaml` raises no `ModuleNotFoundError`.
  const rank = (job: Job): number => {
    const fault =
      isComplaint(cause) &&
      job.shape !== "echo" &&
      !(EXCEPTION.test(cause.line) && (QUOTING.test(job.shape) || job.role === "package")) &&
      !job.beside?.some((inner) => faultOf(cause, inner)) &&
      faultOf(cause, job);
    const isWhole = fault && !/\s/.test(typedWords(job.text)[fault.at] ?? "");
    return (signers.includes(job) ? 4 : 0) + (isWhole ? 2 : fault ? 1 : 0);
  };
  const best = commands.reduce<Job | undefined>((a, b) => (rank(b) > (a ? rank(a) : 0) ? b : a), undefined);
  return best && (signers.length <= 1 || rank(best) > 4) ? best : undefined;
}
