import type { Redirection } from "unbash";
import { baseName } from "../support/base-name.ts";
import { lists } from "../support/word-list.ts";
import type { Job, Shown, Word } from "./job.ts";

const PASS_THROUGH = "cat tee less more ts nl";
const LINE_COUNT = /^(?:-n ?|--lines[= ]|-)(\d+)$/;
const DEFAULT_LINES = 10;

/** Whether a redirection sends stdout or stderr anywhere but to the other. */
export function isDiscarded(redirect: Redirection): boolean {
  if (redirect.type !== "Redirect" || !lists("> >> >| &> &>> >&", redirect.operator)) return false;
  return !/^(?:[12]|\/dev\/std(?:out|err))$/.test(redirect.target?.value ?? "");
}

/** What a later stage of a pipeline leaves of an output. Undefined if it leaves all. */
export function filteredBy([name, ...args]: Word[]): Shown | undefined {
  const program = baseName(name?.value ?? "");
  if (lists(PASS_THROUGH, program)) return undefined;
  const given = args.map(({ value }) => value).join(" ");
  const lines = given === "" ? DEFAULT_LINES : Number(LINE_COUNT.exec(given)?.[1]);
  return (program === "head" || program === "tail") && lines > 0 ? { end: program, lines } : "filtered";
}

export function withShown(jobs: Job[], shown: Shown | undefined): Job[] {
  return shown ? jobs.map((job) => ({ ...job, shown: job.shown ? "filtered" : shown })) : jobs;
}
