import {
  ACTIVATED,
  ACTIVATES,
  BOOKKEEPING,
  DESTROYS,
  FORMATTERS,
  HOOKED,
  LOADS,
  LOOK_VERBS,
  QUERY,
  REACHING,
} from "../packs/system/looks.ts";
import { lists } from "../support/word-list.ts";
import { type Job, workOf } from "./job.ts";

const PREPARES = /set-?up|seed|init|prepare|generate|migrate|fixtures|snapshots?\b/i;
const REWRITES = /(?:^|[^a-z])(?:fix|fmt|format)(?:$|[^a-z])/i;
const ONLY_CHECKS = /check|verify|--diff|\s-[ld]\b/i;
const WRITING_FLAG = /^(?:--fix|--write|-w|--apply|--autocorrect|--auto-correct)\b/;

/** git's own work on the history and the index, which goes on whatever has failed. */
export function isBookkeeping({ shape }: Pick<Job, "shape">): boolean {
  return shape.startsWith("git ") && lists(BOOKKEEPING, shape.slice("git ".length));
}

/** It changes the variables of the shell that it is typed in. */
export function setsEnvironment({ text }: Pick<Job, "text">): boolean {
  return ACTIVATES.test(text) || LOADS.test(text);
}

/** Whether a command may be what set a variable: `source .env` any, but `nvm use` not `DATABASE_URL`. */
export function maySet(command: string, variable: string): boolean {
  if (!ACTIVATES.test(command) || /[;&]/.test(command)) return setsEnvironment({ text: command });
  return ACTIVATED.split(" ").some((start) => variable.startsWith(start));
}

/** It deletes, kills, resets, deploys or publishes. */
export function destroys(command: string): boolean {
  return DESTROYS.test(command);
}

/** A command without the names that its project chose, as in `npm run deploy` and `make -C deploy`, and what it computes. */
export function ownWords(command: string): string {
  return command.replace(/ (?:run|-C) \S+|[$<]\([^()]*\)/g, "");
}

/** A linter or formatter that mends the files, where another only checks them. */
export function rewritesFiles(job: Job): boolean {
  const { shape, text, flags } = job;
  if (workOf(job) !== "lint") return false;
  if (flags.some((flag) => WRITING_FLAG.test(flag))) return true;
  return (REWRITES.test(shape) || lists(FORMATTERS, shape)) && !ONLY_CHECKS.test(text);
}

/** `psql -c "select 1"`, wherever it is started. */
function onlyQueries({ operands, flags }: Job): boolean {
  const texts = [...operands, ...flags.map((flag) => flag.replace(/^-[\w-]+=/, ""))];
  const statements = texts.filter((text) => QUERY.test(text) || /\s/.test(text)).flatMap((text) => text.split(";"));
  return statements.length > 0 && statements.every((statement) => QUERY.test(statement) || !statement.trim());
}

/** Whether a run of this job could be part of another's fix. */
export function canBeStep(job: Job): boolean {
  if (job.idle || job.watch) return false;
  if (setsEnvironment(job)) return true;
  const work = workOf(job);
  if (work === "look") return isBookkeeping(job);
  if (work === "test") return PREPARES.test(job.shape);
  return work === "lint" ? rewritesFiles(job) : !onlyQueries(job);
}

/** Whether a pass of these jobs can matter only to the failure of a look. */
export function areOnlyLooks(jobs: Job[]): boolean {
  return jobs.every((job) => job.role === "look" && !canBeStep(job));
}

/** A look that leaves no trace. `git push` is never a step either, but may be why a rerun passes. */
export function onlyReads({ shape, cmd }: { shape: string; cmd: string }): boolean {
  return !REACHING.test(shape) || cmd.split(" ", 4).some((word) => lists(LOOK_VERBS, word));
}

/** A look that starts nothing of the project's. `git commit` is never a step either, but its hooks do work. */
export function looksAround(job: Job): boolean {
  return areOnlyLooks([job]) && !lists(HOOKED, job.shape.replace(/^git /, "git:"));
}
