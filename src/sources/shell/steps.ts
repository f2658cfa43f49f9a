import type { Job } from "../../command/job.ts";
import { scriptJobs } from "../../command/script.ts";
import { simpleJob } from "../../command/simple.ts";
import { canBeStep, setsEnvironment } from "../../command/step.ts";
import { isInPacks } from "../../packs/commands.ts";
import { directoryOf } from "../../workspace/locate.ts";
import type { Note, Notes } from "./notes.ts";
import { programFile } from "./on-path.ts";
import { before, callsIn, lastSetting, nextAfter, type Part, plainLine } from "./typed-line.ts";

/**
 * A function, a builtin or a loop is nothing to suggest, unless it is known, as `nvm use` is. Like a job in the
 * background, it may have changed anything.
 */
function isPasteable(job: Job, cwd: string): boolean {
  if (setsEnvironment(job)) return true;
  const [word = ""] = job.text.split(" ");
  const spelledOut = !/[$~'"\\]/.test(word);
  return !job.text.startsWith("sh -c ") && (!spelledOut || programFile(word, directoryOf(job, cwd)) !== undefined);
}

/** In a script, `set -a; source .env` only prepares the next command. At a prompt it is there for the lines to come. */
function typedJobs(line: string): Job[] {
  const setting = lastSetting(line);
  if (!setting) return scriptJobs(line);
  const jobs = scriptJobs(`${line.slice(0, setting.start)}true`);
  const { cd = "", status = "hidden", prefix, adrift } = jobs.pop() ?? {};
  const job = simpleJob([{ value: "source", text: setting.text }]);
  return [...jobs, { ...job, cd, status, ...(prefix || adrift ? { adrift: true } : {}) }];
}

/** The possible steps of a line, from some place in it on. What precedes can still change directory. */
function stepsIn(line: string, from: { start: number } | undefined): Job[] {
  const earlier = from ? scriptJobs(before(line, from)).length : 0;
  return typedJobs(line)
    .slice(earlier)
    .filter((job) => canBeStep(job) && !job.wrapped && !isInPacks("prompts", job.text));
}

/** The steps of a line that follow its last start of borg, which was handed those before it. */
function stepsAfterCalls(line: string, note: Note): Job[] {
  const last = callsIn(line, note).at(-1);
  // A function or a loop started borg, at an unknown point of the line.
  if (!last) return note.calls > 0 ? [] : stepsIn(line, undefined);
  const next = nextAfter(line, last);
  return next ? stepsIn(line, next) : [];
}

function finishedSteps(line: string, note: Note): Job[] {
  const steps = note.status === 0 ? stepsAfterCalls(line, note) : [];
  return steps.map((job) => (isPasteable(job, note.cwd) ? job : { ...job, status: "background" }));
}

/** The steps of a line that has ended. */
export function stepsOfEnded(note: Note, notes: Notes): Job[] {
  return finishedSteps(plainLine(note, notes), note);
}

/** Which of a running line's starts of borg this is. Where the shell does not count them, it may be the last. */
export function callOf(note: Note, notes: Notes): { part: Part; nth: number; isSure: boolean } | undefined {
  const calls = callsIn(plainLine(note, notes), note);
  const alike = calls.filter(({ name }) => name === notes.program);
  const isCounted = note.status !== undefined;
  const part = alike.length > 1 && isCounted ? alike.find((each) => each === calls[note.calls]) : alike.at(-1);
  return part && { part, nth: calls.indexOf(part), isSure: isCounted || alike.length === 1 };
}

/** In `mkdir out && make`, the line is still running. Without a status, only `&&` shows that a step passed. */
export function stepsBeforeCall(note: Note, notes: Notes): Job[] {
  const line = plainLine(note, notes);
  const call = callOf(note, notes);
  if (!call?.part.leads) return [];
  const earlier = before(line, call.part);
  if (note.status !== undefined) return finishedSteps(earlier, note);
  const steps = finishedSteps(earlier, { ...note, status: 0, calls: 0 });
  const hasPassed = call.isSure && line.slice(earlier.length).startsWith("&&");
  return hasPassed ? steps : steps.map((job) => ({ ...job, status: "background" }));
}

/** The command that a line stays in if it never ends, or that it left in the background. */
export function serviceOf(note: Note, notes: Notes, inBackground: boolean): Job[] {
  return stepsAfterCalls(plainLine(note, notes), note)
    .filter(({ status }) => (status === "background") === inBackground)
    .slice(-1)
    .filter((job) => isPasteable(job, note.cwd));
}
